import assert from "node:assert/strict";

import { scenario } from "../browser.js";
import { cgtproof } from "../common.js";

scenario("the calculator answers, and opens its proof as a new file", async (app, page) => {
  const own = "# my own";
  await app.write(own);
  await app.tab("Calculator");
  await app.click("Calculate");
  await app.sees(".result", ">");
  await app.click("Canonical form");
  for (const [game, selector, answer] of [
    ["1/3", ".view .error", "✗"],
    ["on + on", ".result", "on"],
    ["domineering(2, 2)", ".result", "±1"],
  ]) {
    await page.getByLabel("Game", { exact: true }).fill(game);
    await app.click("Calculate");
    await app.sees(selector, answer);
  }
  await app.click("Open the proof in the editor");
  await app.sees(".cm-line", "proof forth");
  await app.settled();
  assert.equal(await app.status(), "valid");
  await app.select("File", "own/welcome.cgp");
  assert.equal(await app.text(), own);
});

scenario("a draw is not called a win", async (app, page) => {
  await app.tab("Calculator");
  await page.getByLabel("First game").fill("dud");
  await app.click("Calculate");
  await app.sees(".view .card", "neither is at least the other");
  await app.click("Who wins");
  await page.getByLabel("Game", { exact: true }).fill("dud");
  await app.click("Calculate");
  await app.sees(".view .card", "a draw");
});

scenario("the calculator plays by the open file's convention, and says so", async (app) => {
  await app.select("File", "course/10-misere.cgp");
  await app.calculate("Compare", { "First game": "*2 + *2", "Second game": "0" });
  await app.sees(".basis", "misère play among dead-ending games");
  assert.equal(
    await app.read(".result"),
    cgtproof(["compare", "*2 + *2", "0", "--convention", "dead_ending"]).split("\n")[0],
  );
  await app.select("Convention", "normal");
  assert.equal(await app.count(".result"), 0);
  await app.click("Calculate");
  await app.sees(".basis", "normal play");
  assert.equal(await app.read(".result"), "=");
});

scenario("an answer goes when its question or the file's games change, and minds no wrong proof", async (app, page) => {
  await app.write("game G = 1 + 1\nproof wrong : G -> 0 = [ | ]");
  await app.calculate("Canonical form", { Game: "G" });
  await app.sees(".result", "2");
  await app.write("game G = 1 + 1\nproof right : 0 -> G = [ | ]");
  assert.equal(await app.count(".result"), 1);
  await app.write("game G = 1/3");
  assert.equal(await app.count(".result"), 0);
  await app.calculate("Canonical form", { Game: "* + *" });
  await app.sees(".basis", "without the games of welcome.cgp");
  await page.getByLabel("Game", { exact: true }).fill("*");
  assert.equal(await app.count(".result"), 0);
});

scenario("the answer is shown before its details are asked for", async (app, page) => {
  await page.evaluate(() => {
    const note = () => (window.firstShown ??= document.querySelector(".card:has(.result)")?.textContent);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await app.calculate("Who wins", { Game: "nim(3, 5)" });
  await app.sees("dd", "take 2 from the heap of 5");
  assert.match(await page.evaluate(() => window.firstShown), /^NWhoever starts wins.*Working…$/);
});

scenario("a table is the command line's, and its period and an answer are exported", async (app, page) => {
  await app.calculate("Table", { Game: "domineering(m, n)", Ranges: "m=1..2, n=1..3" });
  await app.sees("table.values", "±1");
  const csv = cgtproof(["table", "domineering(m, n)", "--for", "m=1..2", "--for", "n=1..3", "--format", "csv"]);
  assert.equal((await app.download("CSV")).text, csv);
  await app.calculate("Table", { Ranges: "n" });
  await app.sees(".view .later", "Write a range as");
  await app.calculate("Compare", { "First game": "1/2", "Second game": "1" });
  assert.match((await app.download("Lean")).text, /^theorem /m);
  assert.match(cgtproof(["verify", "-"], (await app.download("Certificate")).text), /confirmed.*1\/2 -> 1/);
  await app.write("family T(n : nat) = { T(n - k) for k in [1, 2] if k <= n }");
  await app.calculate("Table", { Game: "T(n)", Ranges: "n=0..12" });
  await app.sees(".period", "period 3");
  await app.button("Prove the period in the editor").click();
  await page.getByLabel("Instance").waitFor();
  await app.settled();
  assert.deepEqual([await app.file(), await app.status()], ["own/period.cgp", "valid"]);
});
