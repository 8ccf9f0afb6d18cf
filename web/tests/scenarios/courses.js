// A course page over several weeks: sheets that import, sheets that change, and work that moves between pages.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { scenario } from "../browser.js";
import { cgtproof, scratch } from "../common.js";

const ASK = 'import "defs.cgp"\n# grade: 1 point\nproof p : 0 -> G = ?\n';
const WEEK = { "ask.cgp": ASK, "defs.cgp": "game G = 1/2" };
const answered = (term) => ASK.replace("?", term);

/** Bakes the open file, and gives the page's address. */
async function bake(app, t) {
  // Pages on disk share their storage between scenarios, and a title keeps them apart.
  await app.offerBaking(t.name);
  const [baked, folder] = [await app.download("Make the page"), scratch(t)];
  await app.click("Close");
  writeFileSync(join(folder, baked.file), baked.bytes);
  return pathToFileURL(join(folder, baked.file)).href;
}

scenario("a page is not baked if a solution would show, or an exercise could never count", async (app) => {
  const first = "# grade: 1 point\nproof base : 0 -> 1 = [ | ]";
  const cases = [
    [
      { "a.cgp": 'import "lib.cgp"\nproof p : 0 -> 1 = ?', "lib.cgp": "# solution\nproof s : 0 -> 1 = [ | ]" },
      "no exercises",
    ],
    [
      { "w2.cgp": 'import "w1.cgp"\n# grade: uses base\nproof next : 0 ~> {1|} = σ₁·base', "w1.cgp": first },
      "next could never count",
    ],
  ];
  for (const [files, words] of cases) {
    await app.drop(files);
    await app.offerBaking("Games");
    await app.click("Make the page");
    await app.sees("dialog .error", words);
    await app.click("Close");
  }
});

scenario("a link with an edited import is marked against the sheet's, on any page", async (app, page, t) => {
  await app.drop(WEEK);
  const course = await bake(app, t);
  await app.goto(course);
  await app.select("File", "sheets/defs.cgp");
  await app.write("game G = 1");
  await app.select("File", "sheets/ask.cgp");
  await app.write(answered("[ | ]"));
  const link = await app.shareLink();
  for (const address of [app.otherUrl + link.replace(/^[^#]*/, ""), link]) {
    await page.goto(address);
    await app.sees("#notice", "The link is open");
    await app.settled();
    await app.tab("Course");
    assert.deepEqual([await app.file(), await app.grades()], ["own/ask.cgp", [["p", "wrong"]]]);
  }
  // The same for files from the disk, which come with no original.
  await app.select("File", "own/defs.cgp");
  await app.click("Delete");
  await app.click("Delete");
  await app.drop({ "defs.cgp": "game G = 1" });
  await app.select("File", "own/ask.cgp");
  assert.deepEqual(await app.grades(), [["p", "wrong"]]);
});

scenario("Download all has what the work imports, for the marker and for another page", async (app, page, t) => {
  const folder = scratch(t);
  Object.entries(WEEK).forEach(([file, text]) => writeFileSync(join(folder, file), text));
  await app.drop(WEEK);
  await app.goto(await bake(app, t));
  await app.write(`import "half.cgp"\n${answered("f")}`);
  assert.equal(await app.status(), "valid");
  await app.click("Download");
  await app.sees("dialog .note", "The text needs defs.cgp, half.cgp");
  const zip = await app.download("Download all (.zip)");
  const download = scratch(t);
  writeFileSync(join(download, "student_1_1_work.zip"), zip.bytes);
  const book = JSON.parse(cgtproof(["grade", join(folder, "ask.cgp"), "--class", download, "--format", "json"]));
  assert.equal(book.submissions[0].score, 1);

  await app.goto(app.otherUrl);
  await app.drop({ [zip.file]: zip.bytes }, "came from the zip");
  assert.deepEqual([await app.file(), await app.status()], ["own/ask.cgp", "valid"]);
});

scenario("a revised sheet takes the place of the first, and a student finds its new exercise", async (app, page, t) => {
  await app.drop(WEEK);
  await app.goto(await bake(app, t));
  await app.write(answered("[ | σ₁·1 ]"));

  await app.goto(app.url);
  const revised = { "ask.cgp": `${ASK}proof extra : 0 ~> G = ?\n`, "defs.cgp": "game G = {0 | 1}" };
  await app.drop(revised, "still reads the earlier one");
  await app.click("Use as the new version");
  await app.tab("Course");
  assert.deepEqual([await app.file(), (await app.grades()).length], ["own/ask.cgp", 2]);
  await app.select("File", "own/defs-2.cgp");
  assert.equal(await app.saved(), WEEK["defs.cgp"]);
  await app.select("File", "own/ask.cgp");

  await app.goto(await bake(app, t));
  assert.equal(JSON.parse(await app.read("#course")).files[1].text, revised["defs.cgp"]);
  await app.tab("Course");
  assert.deepEqual(await app.grades(), [
    ["p", "ok"],
    ["extra", "missing"],
  ]);
  await app.click("See the sheet");
  await app.sees("dialog pre", "proof extra : 0 ~> G = ?");
});
