import assert from "node:assert/strict";

import { scenario, scenarioForBoth } from "../browser.js";
import { HALVES, fill } from "../common.js";

scenarioForBoth("an exercise is solved by typing, and stays solved", async (app, page) => {
  await app.tab("Course");
  await app.click(page.locator(".lesson").first());
  await app.click("Hint for star_first");
  assert.equal(await app.count("[data-exercise=star_first] .hints li"), 1);
  await app.click(page.locator("#problems").getByRole("button", { name: /^line/ }).nth(1));
  await page.keyboard.type("\\sigma\\1\\.[ | ]");
  await app.sees("[data-exercise=star_first]", "solved");
  assert.match(await app.text(), /star_first : 0 ~> \* = σ₁·\[ \| \]\n/);
  await app.reload();
  assert.equal(await app.read(".score"), "1 of 6");
});

scenario("an exercise is solved by clicking, and the text follows", async (app, page) => {
  await app.select("File", "course/01-strategies.cgp");
  await app.select("Chosen proof", "two_threats");
  await app.click(fill(page, "[ | <*> => ?, <{-1, ^ |}> => ? ]"));
  await app.click(page.getByRole("button", { name: /^Open goal/ }).last());
  await app.click(fill(page, "σ<-1>·?"));
  await app.click("Hint");
  assert.match(await app.read(".hints"), /The goal is false/);
  await app.click("Undo edit");
  assert.match(await app.read(".goal h2"), /Goal 2 of 2/);
  const terms = ["σ<^>·?", "[ | <*> => ? ]", "σ<0>·?", "1", "σ<0>·?", "[ | ]"];
  for (const term of terms) await app.click(fill(page, term));
  await app.sees(".cm-line", "= [ | <*> => σ<0>·[ | ], <{-1, ^ |}> => σ<^>·[ | <*> => σ<0>·1 ] ]");
  await app.tab("Course");
  assert.equal(await page.locator("[data-exercise=two_threats]").getAttribute("data-grade"), "ok");
});

scenario("equal holes are told apart, after characters of two UTF-16 units", async (app, page) => {
  await app.write("proof 𝒑𝒒 : 0 -> { | *, *} = [ | ?, ?b ]");
  assert.equal(await app.read(".inline-goal"), "0 ~> *");
  await app.click(page.getByRole("button", { name: /^Open goal/ }).last());
  await app.click(fill(page, "σ<0>·?"));
  assert.equal(await app.text(), "proof 𝒑𝒒 : 0 -> { | *, *} = [ | ?, σ<0>·? ]");
});

scenario("cuts, hypotheses and earlier proofs are offered", async (app, page) => {
  await app.write("proof f : 0 -> 1 = [ | ]\nproof g<a>(d : 1 -> a) : 0 -> a = ?");
  await page.getByLabel("Cut through").fill("1");
  await app.click("Cut");
  for (const term of ["f", "d"]) await app.click(fill(page, term));
  assert.match(await app.text(), /= \(f ;<1> d\)$/);
  assert.equal(await app.status(), "valid");
});

scenario("a changed statement does not solve an exercise", async (app) => {
  await app.select("File", "course/01-strategies.cgp");
  await app.write("proof two_wins : 0 -> 1 = [ | ]");
  await app.tab("Course");
  assert.equal(await app.count("[data-exercise=two_wins][data-grade=changed]"), 1);
});

scenario("a mistake is marked at its place, and explained", async (app, page) => {
  await app.write("proof p : 0 -> * = [ | ]");
  assert.equal(await app.status(), "rejected");
  assert.match(await app.read(".cm-lintRange-error"), /\[/);
  await page.locator("#problems .code").click();
  await app.sees("dialog p", "Right");
  await app.click("Close");
  await app.tab("Play");
  assert.match(await app.read(".view"), /breaks the strategy/);
});

scenario("a cut is stepped to its normal form, undone and redone", async (app, page) => {
  await app.write(HALVES);
  await app.click(page.getByRole("button", { name: /^Eliminate cuts/ }));
  const start = await app.read(".term");
  await app.click(page.getByRole("button", { name: /^Rewrite by dituple-dituple/ }));
  assert.equal(await app.read(".step h2"), "Rewrite 1: dituple-dituple");
  assert.equal(await app.read(".term"), "[ | ]");
  await app.click("Undo");
  assert.equal(await app.read(".term"), start);
  await app.click("Redo");
  assert.match(await app.read(".view .normal"), /The normal form, after 1 rewrite/);
});

scenario("any order of clicks ends where running does", async (app, page) => {
  await app.select("File", "examples/domineering.cgp");
  await app.write(`${await app.text()}proof round : Square -> Square = there ; back`);
  await app.tab("Cuts");
  await app.click("Run to normal form");
  const normal = await app.read(".term");
  assert.doesNotMatch(normal, /;/);
  await app.click("Restart");
  assert.match(await app.read(".term"), /;/);
  while (!(await app.count(".view .normal"))) {
    const [redexes, folded] = [page.locator(".handle"), page.locator(".fold[aria-expanded=false]")];
    await app.click((await redexes.count()) > 0 ? redexes.last() : folded.first());
  }
  assert.equal(await app.read(".term"), normal);
});

scenario("a long run pauses, and a long chain of cuts is drawn", async (app) => {
  await app.write("game D = nim(3, 3, 3)\nproof long : 0 -> D - D = unit<D>");
  await app.tab("Cuts");
  await app.click("Run to normal form");
  assert.match(await app.read(".view > .note"), /Paused after 2000 rewrites/);
  assert.equal(await app.count(".view img"), 1);
  await app.write(`proof chain : 0 -> 0 = ${"1 ; ".repeat(1000)}1`);
  await app.click("Step");
  assert.match(await app.read(".step h2"), /Rewrite 1: id-/);
});

scenario("a large tree folds", async (app, page) => {
  await app.write("proof big : 0 -> domineering(4, 3) = auto");
  const drawn = await app.count(".inference");
  await app.click(page.locator(".fold[aria-expanded=false]").first());
  assert.ok((await app.count(".inference")) > drawn);
  await app.click(page.locator(".tree > .inference > .fold"));
  assert.equal(await app.count(".inference"), 1);
});

scenario("a proof is built with the keyboard alone", async (app, page) => {
  await app.select("Chosen proof", "up");
  await page.getByRole("tab", { name: "Proof" }).focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await app.read("[role=tab][aria-selected=true]"), "Cuts");
  await page.keyboard.press("Home");
  await app.settled();
  while (!(await app.count(".fill:focus"))) await page.keyboard.press("Tab");
  for (let rules = 0; rules < 3; rules++) {
    await page.keyboard.press("Enter");
    await app.settled();
  }
  assert.equal(await app.status(), "valid");
});

scenario("a proof from an assumption says so wherever it is called valid", async (app) => {
  await app.write("assume x : 1 -> 0 proof p : 1 -> 0 = x");
  assert.match(await app.read("#verdict"), /1 only by what is assumed/);
  assert.match(await app.read("#proof"), /rests on x/);
});

scenario("a claim with two parts is proved by clicking, and each part is shown", async (app, page) => {
  await app.write("proof p : 0 < 1 := ?");
  assert.equal(await app.read(".inline-goal"), "0 -> 1 and 0 ~> 1");
  for (const term of ["(?, ?)", "[ | ]", "σ<0>·?", "1"]) await app.click(fill(page, term));
  assert.equal(await app.text(), "proof p : 0 < 1 := ([ | ], σ<0>·1)");
  await app.select("Chosen proof", "p.2");
  assert.equal(await page.getByLabel("Chosen proof", { exact: true }).inputValue(), "p.2");
  await app.sees(".card.good", "The kernel accepts this proof");
  await app.tab("Play");
  assert.equal(await app.count(".card.error"), 0);
});

scenario("a double click on a rule writes one step", async (app, page) => {
  await app.write("proof p : 0 -> 1/2 = ?");
  await app.click(page.locator(".fill"));
  await page.locator(".fill").dispatchEvent("click", { detail: 2 });
  await app.settled();
  assert.equal(await app.text(), "proof p : 0 -> 1/2 = [ | <1> => ? ]");
});

scenarioForBoth("long comments and deep nesting do not overflow the engine's stack", async (app) => {
  const deep = `${"(".repeat(20_000)}1${")".repeat(20_000)}`;
  const comments = `${"# σ·1\n".repeat(50_000)}# ${"σ→".repeat(20_000)}\n`;
  await app.drop({ "long.cgp": `${comments}proof p : 0 -> 0 = ${deep}` });
  assert.equal(await app.status(), "valid");
});

scenario("steps survive a look at another proof, and the one on screen is downloaded", async (app) => {
  await app.write(`${HALVES}\nproof k : 0 -> 1 = 1 ; f ; g ; 1`);
  await app.tab("Cuts");
  await app.select("Order", "innermost");
  await app.click("Step");
  assert.equal(await app.read(".step h2"), "Rewrite 1: id-left");
  await app.select("Chosen proof", "h");
  await app.select("Chosen proof", "k");
  assert.equal(await app.read(".step h2"), "Rewrite 1: id-left");
  const cutsOnScreen = await app.count(".rule-cut");
  await app.click("Download");
  const { file, text } = await app.download("SVG");
  assert.deepEqual([file, cutsOnScreen, text.match(/>CUT on /g).length], ["k-step-1.svg", 2, 2]);
});

scenario("a theorem is proved by clicking, with its known facts in view", async (app, page) => {
  await app.write("family N(n : nat) = { N(k) for k < n }\ntheorem t<m : nat, n : nat> if m != n : N(m) ~> N(n) := ?");
  await page.getByLabel("Cases on").fill("m < n");
  await app.click("Split");
  assert.deepEqual(await page.locator(".known li").allTextContents(), ["m != n", "m < n"]);
  for (const [head, game] of [
    ["σ", "N(m)"],
    ["π", "N(n)"],
  ]) {
    await page.getByLabel(`By ${head}, move to`).fill(game);
    await app.click(`Move by ${head}`);
    await app.click(fill(page, "1"));
  }
  assert.equal(await app.status(), "valid");
  assert.equal(await page.getByLabel("Instance").inputValue(), "t<2, 3>");
  await page.getByLabel("Instance").fill("t<5, 1>");
  await app.click("Show");
  assert.equal(await app.count(".rule-pi"), 1);
  await app.tab("Cuts");
  assert.match(await app.read(".term"), /^π/);
  await app.tab("Play");
  assert.match(await app.read(".record .left"), /Left moves/);
  await page.getByLabel("Instance").fill("t<1, 1>");
  await app.click("Show");
  assert.match(await app.read(".view .error"), /condition/);
});

scenario("the counterexample to a theorem or a calculation is played, and lost", async (app, page) => {
  const cases = [
    ["family I(n : nat) = { I(n - 1) if n > 0 | }\ntheorem t<m : nat, n : nat> : I(m) -> I(n) := ?", /m = 1, n = 0/],
    ["theorem t<G> : 0 -> G := auto", /G = /],
    ["proof c : 0 < 2 := calc 0 < 3 by auto <= 2", /3 -> 2 is false/],
  ];
  for (const [text, words] of cases) {
    await app.tab("Proof");
    await app.write(text);
    assert.match(await app.read(".counterexample"), words);
    await app.click("Play it");
    while (await app.count(".game-tree button")) await app.click(page.locator(".game-tree button").first());
    assert.equal(await app.read(".turn"), "You have no move, so you lose.");
  }
});

scenario("a reduction's hole has a goal and hints", async (app) => {
  await app.select("File", "course/04b-reductions.cgp");
  assert.match(await app.read("#proof option:checked"), /flip ; leave/);
  for (let level = 0; level < 2; level++) await app.click("Hint");
  assert.match(await app.read(".hints"), /dituple-pi/);
  assert.equal(await app.count(".fill"), 0);
});

scenario("an instance shows its own error, and none of the other proofs'", async (app, page) => {
  const wrong = [1, 2, 3].map((number) => `proof wrong${number} : ${number} -> 0 = [ | ]\n`).join("");
  await app.write(`${wrong}family N(n : nat) = { N(k) for k < n }\ntheorem same<n : nat> : N(n) -> N(n) := 1`);
  await app.select("Chosen proof", "same");
  for (const tab of ["Proof", "Cuts", "Play"]) {
    await app.tab(tab);
    for (const [term, errors] of [
      ["same<1, 2>", 1],
      ["same<2>", 0],
    ]) {
      await page.locator("#term").fill(term);
      await page.keyboard.press("Enter");
      await app.settled();
      const shown = await page.locator(".view .card.error").allTextContents();
      assert.deepEqual([shown.length, shown.every((words) => words.includes("same"))], [errors, true], tab);
    }
  }
  await page.locator("#term").fill("nosuch");
  await page.keyboard.press("Enter");
  await app.sees(".view .note", "nosuch is not defined, or rests on");
});
