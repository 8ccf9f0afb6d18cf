import assert from "node:assert/strict";

import { scenario, scenarioForBoth } from "../browser.js";

scenarioForBoth("a Domineering strategy is played to the end on its board", async (app, page) => {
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
  assert.match(await app.read(".record .hidden"), /the second f moves \* to 0/);
  assert.equal(await app.read(".turn"), "You have no move, so Left wins.");
});

scenario("a loopy play comes round again", async (app, page) => {
  await app.write("proof p : on -> on = 1");
  await app.tab("Play");
  await app.click(page.locator(".game-tree button").first());
  assert.match(await app.read(".record"), /for ever/);
});

scenario("a misère strategy says what it promises", async (app) => {
  await app.write("convention misere dicot proof copy : * -> * = 1");
  await app.tab("Play");
  assert.match(await app.read(".promise"), /whenever Left wins \* \+ X/);
});

scenario("every part of a sum is drawn, with its moves in view", async (app, page) => {
  await app.write("proof p : 0 -> domineering(2, 2) + 2 + * = auto");
  await app.tab("Play");
  assert.deepEqual(await page.locator("figcaption").allTextContents(), ["part 1", "part 2", "part 3"]);
  await app.click(page.locator(".game-tree button"));
  assert.match(await app.read(".record .right"), /domineering\(2, 2\) \+ 2\.$/);
  await app.write(`proof p : 0 -> ${Array(13).fill("domineering(2, 1)").join(" + ")} = [ | ]`);
  assert.equal(await app.count(".board"), 12);
  assert.match(await app.read(".side .note:not(.prompt)"), /Not drawn: 1 more part/);
  for (const sequent of ["0 -> nim(1, 2, 3)", "0 -> { 1/4, 1/8, 1/16, 1/32, 1/64, 1/128 | 9, 10 }"]) {
    await app.write(`proof p : ${sequent} = auto`);
    const isInView = await page
      .locator(".game-tree button")
      .first()
      .evaluate((move) => {
        const { x, y, width, height } = move.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === move;
      });
    assert.ok(isInView, sequent);
  }
});
