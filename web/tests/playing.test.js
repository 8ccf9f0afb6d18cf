import assert from "node:assert/strict";

import { scenario } from "./browser.js";

scenario("a Domineering strategy is played to the end on its board", async (app, page) => {
  await app.select("Chosen proof", "board");
  await app.tab("Play");
  await app.click("b2, empty");
  assert.equal(await app.count(".piece.right"), 0, "two dominoes cover b2");
  await app.click("c2, empty");
  assert.match(await app.read(".record .right"), /flat domino at b2/);
  assert.deepEqual([await app.count(".piece.right"), await app.count(".piece.left")], [2, 2]);
  await app.click("Undo");
  assert.equal(await app.count(".piece.covered"), 0);
  // The first free square that can be played is the left end of one domino only.
  while (await app.count("button.square")) await app.click(page.locator("button.square").first());
  assert.equal(await app.read(".turn"), "You have no move, so Left wins.");
  assert.equal(await app.count(".piece.left"), 2 * (await app.count(".record .right")));
});

scenario("Left's opening move is on the board, and the subtracted game is played too", async (app) => {
  await app.write("proof first : 0 ~> domineering(2, 2) = auto");
  await app.tab("Play");
  assert.equal(await app.count(".piece.left"), 2);
  await app.write("proof copy : domineering(2, 1) -> domineering(2, 1) = 1");
  await app.click("a1, empty");
  assert.match(await app.read(".record .right"), /domineering\(2, 1\) - domineering/);
  assert.equal(await app.count(".side:nth-child(2) .piece.left"), 2);
});

scenario("a game tree is played, with a cut's hidden moves beside it", async (app, page) => {
  await app.write("proof f : * -> *+0 = [ σ₁·1 | π₁·1 ]\nproof h : * -> * = f ; f");
  await app.tab("Play");
  await app.click(page.locator(".game-tree button").last());
  assert.match(await app.read(".record .right"), /to 0 - \*/);
  assert.match(await app.read(".record .hidden"), /the second `f` moves \* to 0/);
  assert.equal(await app.read(".turn"), "You have no move, so Left wins.");
});

scenario("a loopy play comes round again", async (app, page) => {
  await app.write("proof p : on -> on = 1");
  await app.tab("Play");
  await app.click(page.locator(".game-tree button").first());
  assert.match(await app.read(".record"), /for ever/);
});

scenario("the calculator answers, and opens its proof as a new file", async (app, page) => {
  const own = await app.text();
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

scenario("a runaway search is stopped, with no network", async (app, page) => {
  await page.context().setOffline(true);
  const runaway = "proof p : 0 ~> domineering(8, 8) = auto";
  await app.paste(runaway);
  await app.click("Stop");
  assert.match(await app.read("#verdict"), /Stopped/);
  assert.equal(await app.text(), runaway);
  await app.click(page.locator(".cm-content"));
  await app.button("Check again").click();
  await page.locator("#stop:enabled").waitFor();
  await app.write("proof p : 0 -> 1 = auto");
  assert.equal(await app.status(), "valid", "an edit ends the search too");

  await app.tab("Calculator");
  await page.getByLabel("First game").fill("domineering(8, 8)");
  await app.click("Calculate");
  await app.click("Stop");
  await app.sees(".view .card", "Stopped.");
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

scenario("a misère strategy says what it promises", async (app) => {
  await app.write("convention misere dicot proof copy : * -> * = 1");
  await app.tab("Play");
  assert.match(await app.read(".promise"), /whenever Left wins \* \+ X/);
});
