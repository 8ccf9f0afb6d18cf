import assert from "node:assert/strict";

import { scenario, scenarioForBoth } from "../browser.js";
import { readProject } from "../common.js";

/** Work that is still going on when a test has long finished. */
const ENDLESS = "0 ~> domineering(9, 9)";

scenarioForBoth("a stopped search can be undone, and a reload does not start it again", async (app, page) => {
  await app.write(`proof p : ${ENDLESS} = ?`);
  await app.button("Search").click();
  await app.click("Stop");
  assert.match(await app.read("#verdict"), /Stopped/);
  await app.click("Undo edit");
  assert.equal(await app.status(), "incomplete");
  await app.button("Search").click();
  await app.click("Stop");
  await app.reload();
  assert.match(await app.read("#verdict"), /Stopped/);
  await app.button("Check again").click();
  await page.locator("header .stop:enabled").waitFor();
  await app.write("proof p : 0 -> 1 = auto");
  assert.equal(await app.status(), "valid", "an edit ends the search too");
});

scenario("a stopped hint leaves the goal and its rules", async (app) => {
  await app.write(`proof p : ${ENDLESS} = ?`);
  await app.button("Hint").click();
  await app.click("Stop");
  assert.match(await app.read(".goal"), /Stopped/);
  assert.equal(await app.count(".fill"), 72);
});

scenario("a solved lesson stays solved when its check is stopped", async (app) => {
  await app.select("File", "course/01-strategies.cgp");
  await app.tab("Course");
  await app.paste(`${readProject("course/solutions/01-strategies.cgp")}\nproof p : ${ENDLESS} = auto`);
  await app.click("Stop");
  assert.equal(await app.read(".score"), "✓ 6 of 6");
});

scenario("a calculation and a download are stopped, the latter from its dialog", async (app, page) => {
  await app.calculate("Canonical form", { Game: "domineering(9, 9)" });
  await app.click("Stop");
  await app.sees(".view .later", "Stopped.");
  await app.write("game D = nim(40, 41, 42, 43)\nproof long : 0 -> D - D = unit<D>");
  await app.click("Download");
  await app.click("Normal forms (.cgp)");
  await page.locator("dialog .stop").click();
  await app.sees("dialog [role=alert]", "Stopped.");
});
