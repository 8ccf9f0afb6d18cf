// Runs the grammar in VS Code's own tokenizer.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { parseRawGrammar, Registry } from "vscode-textmate";

const EXTENSION = join(__dirname, "../..");
const PROJECT = join(EXTENSION, "../..");
const GRAMMAR = join(EXTENSION, "syntaxes/cgp.tmLanguage.json");

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
});

/** Each piece of a line that is not blank, with its innermost scope. */
async function pieces(line: string): Promise<[string, string | undefined][]> {
  const grammar = await registry.loadGrammar("source.cgp");
  assert(grammar);
  const { tokens } = grammar.tokenizeLine(line, null);
  return tokens.flatMap(({ startIndex, endIndex, scopes }) => {
    const text = line.slice(startIndex, endIndex).trim();
    return text === "" ? [] : [[text, scopes.at(-1)]];
  });
}

void test("every character of the project's files has a scope", async () => {
  for (const folder of ["examples", "library", "course", "tests/cases"]) {
    const names = readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" });
    const files = names.filter((name) => name.endsWith(".cgp"));
    assert(files.length > 0, folder);
    for (const file of files) {
      for (const line of readFileSync(join(PROJECT, folder, file), "utf8").split(/\r?\n/)) {
        const unscoped = (await pieces(line)).filter(([, scope]) => scope === "source.cgp");
        assert.deepEqual(unscoped, [], `${file}: ${line}`);
      }
    }
  }
});

void test("each word is one piece, of its own kind", async () => {
  const kinds = {
    "variable.other": ["value", "v2x", "vv_", "pile", "sigma1x", "games", "proof'", "L..", "𝔭", "idle", "nut", "only"],
    "constant.numeric": ["3/8", "v", "vv", "v3", "1↑*2", "*", "^[2]", "v<on>", "5over", "2Tiny"],
    "keyword.control.move": ["σ", "σ₁", "σ_1", "σ_{12}", "pi2", "sigma"],
    "keyword.control.loop": ["μ", "nu"],
    "keyword.operator": ["->", "~>", "-|->", "⇸", "<=", "||", "=>", ":=", "==", "<->", "≅", "↔", "≥", "‖"],
    "markup.bold.hole": ["?", "?rest"],
    "string.quoted.double": ['"..#|..."'],
    "comment.line": ['# a "proof"', "// game"],
  };
  for (const [kind, words] of Object.entries(kinds)) {
    for (const word of words) {
      assert.deepEqual(await pieces(word), [[word, `${kind}.cgp`]]);
    }
  }
});

void test("a definition's name stands out", async () => {
  assert.deepEqual((await pieces("rec proof pile : on -> on")).slice(0, 3), [
    ["rec", "keyword.other.statement.cgp"],
    ["proof", "keyword.other.statement.cgp"],
    ["pile", "entity.name.function.cgp"],
  ]);
});

void test("calc and by are keywords only before a game or a term", async () => {
  const keywords = async (line: string) =>
    (await pieces(line)).filter(([, scope]) => scope === "keyword.control.calc.cgp").map(([text]) => text);
  assert.deepEqual(await keywords("calc -1 + * = 0 by stars < 1 by (f, g)"), ["calc", "by", "by"]);
  assert.deepEqual(await keywords("=> [ f | ] by id-left"), ["by"]);
  assert.deepEqual(await keywords("proof by : calc - 1 -> calc = by ; calc(by) proof q : calc -> by(1) = by"), []);
  assert.deepEqual(await keywords("proof p : nearby {0 |} -> 0 = by"), []);
});

void test("a relation is an operator, and a bracket is not", async () => {
  const operators = async (line: string) =>
    (await pieces(line)).filter(([, scope]) => scope === "keyword.operator.cgp").map(([text]) => text);
  assert.deepEqual(await operators("a < b >= c > id<G>=1"), ["<", ">=", ">", "="]);
});

void test("the words of theorems are keywords only where they act as such", async () => {
  const keywords = async (line: string) =>
    (await pieces(line))
      .filter(([, scope]) => scope === "keyword.control.cases.cgp" || scope === "keyword.other.statement.cgp")
      .map(([text]) => text)
      .join(" ");
  assert.equal(await keywords("family F(n : nat) = { F(k div 2) for k < n if not k = 1 }"), "family div for if not");
  assert.equal(await keywords("theorem p<n : nat> : 0 -> 0 := choose a where a = n in"), "theorem choose where in");
  assert.equal(await keywords("number mod(number) = if number mod 2 = 0 then 1 else 0"), "number if mod then else");
  assert.equal(await keywords("game if = {family, in | mod} + within"), "game");
});
