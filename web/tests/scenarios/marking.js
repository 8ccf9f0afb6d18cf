import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { DIST } from "../../scripts/serve.js";
import { scenario, scenarioForBoth } from "../browser.js";
import { PROJECT, cgtproof, readProject, scratch } from "../common.js";

const SHEET = "web/tests/samples/sheet/week.cgp";
const sheet = { "week.cgp": readProject(SHEET), "games.cgp": readProject("web/tests/samples/sheet/games.cgp") };
const handout = () => cgtproof(["grade", join(PROJECT, SHEET), "--handout"]);
const ANSWERS = {
  solved: sheet["week.cgp"].replace("0 -> 3 = ?", "0 -> 3 = [ | ]"),
  short: readProject("web/tests/samples/answers/short.cgp"),
  mistaken: sheet["week.cgp"].replace("0 -> 1 = [ | ]", "0 -> 1 = σ₁·1").replace(" by id-right", ""),
};

/** Compares each grade and reason, and the score, with those of `cgtproof grade`. It gives the grades. */
async function compareWithGrade(app, folder, text) {
  writeFileSync(join(folder, "answer.cgp"), text);
  const book = JSON.parse(cgtproof(["grade", join(PROJECT, SHEET), join(folder, "answer.cgp"), "--format", "json"]));
  const [{ marks, score }] = book.submissions;
  const shown = await app.page
    .locator("[data-exercise]")
    .evaluateAll((rows) =>
      rows.map((row) => [row.dataset.exercise, row.dataset.grade, row.querySelector(".reason")?.title ?? null]),
    );
  assert.deepEqual(
    shown,
    marks.map(({ grade, reason }, place) => [book.exercises[place], grade, reason]),
  );
  assert.equal((await app.read(".open .score")).replace("✓ ", ""), `${score} of ${book.out_of}`);
  assert.equal((await app.status()) === "valid", score === book.out_of);
  return marks.map(({ grade }) => grade);
}

scenarioForBoth("a sheet with every demand is marked as `cgtproof grade` marks it", async (app, page, t) => {
  const [folder, unsolved] = [scratch(t), handout()];
  await app.drop({ ...sheet, "week.cgp": unsolved });
  await app.click("Marks and hints");
  await app.click("Hint for plain");
  await app.click("Hint for plain");
  assert.deepEqual(await page.locator(".hints li").allTextContents(), [
    "Right has no move.",
    "So nothing needs an answer.",
  ]);
  const grades = new Set(await compareWithGrade(app, folder, unsolved));
  for (const text of Object.values(ANSWERS)) {
    await app.write(text);
    (await compareWithGrade(app, folder, text)).forEach((grade) => grades.add(grade));
  }
  assert.equal([...grades].sort().join(" "), "assumed auto changed cut library missing ok open strategy working wrong");
});

scenario("an edit to a file that a sheet imports changes no mark", async (app) => {
  await app.drop({ "ask.cgp": 'import "defs.cgp"\nproof p : 0 -> G = ?', "defs.cgp": "game G = 1/2" });
  await app.select("File", "own/defs.cgp");
  await app.write("game G = 1");
  await app.select("File", "own/ask.cgp");
  await app.write('import "defs.cgp"\nproof p : 0 -> G = [ | ]');
  await app.tab("Course");
  assert.deepEqual([await app.grades(), await app.status()], [[["p", "wrong"]], "incomplete"]);
  assert.match(await app.read("#problems"), /p does not count/);
});

scenario("an answer by auto is nowhere green: in a lesson, a linked sheet or a pasted one", async (app, page) => {
  const isNowhereGreen = async () => {
    assert.equal(await app.status(), "incomplete");
    assert.match(await app.read(".card.open"), /does not count.*auto/);
    assert.equal(await app.count(".card.good"), 0);
    assert.doesNotMatch(await app.read("#proof option:checked"), /✓/);
  };
  await app.select("File", "course/01-strategies.cgp");
  await app.write(readProject("course/lessons/01-strategies.cgp").replaceAll("= ?", "= auto"));
  await app.select("Chosen proof", "two_wins");
  assert.match(await app.read("#verdict"), /0 of 6 exercises solved/);
  await isNowhereGreen();

  await app.click("New");
  await app.write("proof bare : 0 -> 1 = ?\n# grade: cut-free\nproof direct : 0 -> 2 = [ | ]");
  const link = await app.shareLink();
  await app.select("Chosen proof", "bare");
  await app.click("Search");
  await isNowhereGreen();
  await page.goto(link.replace(app.url, app.otherUrl));
  await app.sees("#notice", "untitled.cgp");
  await app.settled();
  await app.click("Search");
  await isNowhereGreen();
  await app.tab("Course");
  await app.click("It is my own draft");
  assert.equal(await app.status(), "valid");
});

scenario("a downloaded lesson brings its progress back, and overwrites no other", async (app) => {
  const lesson = readProject("course/lessons/01-strategies.cgp");
  const one = lesson.replace("0 -> 2 = ?", "0 -> 2 = [ | ]");
  await app.tab("Course");
  await app.drop({ "01-strategies (1).cgp": one.replaceAll("\n", "\r\n") }, "Your work is back");
  assert.deepEqual([await app.file(), await app.read(".open .score")], ["course/01-strategies.cgp", "1 of 6"]);
  const two = one.replace("0 ~> * = ?", "0 ~> * = σ₁·1");
  await app.drop({ "mine.cgp": two }, "holds other work");
  assert.deepEqual([await app.file(), await app.read(".open .score")], ["own/01-strategies.cgp", "2 of 6"]);
  await app.click("Exchange the two");
  assert.deepEqual([await app.file(), await app.saved()], ["course/01-strategies.cgp", two]);
  await app.select("File", "own/01-strategies.cgp");
  assert.equal(await app.saved(), one);
});

scenarioForBoth("the single file works from disk, and bakes a course without its solutions", async (app, page, t) => {
  const folder = scratch(t);
  await app.goto(pathToFileURL(join(DIST, "cgtproof.html")).href);
  await app.drop(sheet);
  await app.offerBaking("Games </script> $& 1");
  const baked = await app.download("Make the page");
  await app.sees("dialog li", "games.cgp: all of it");
  writeFileSync(join(folder, baked.file), baked.bytes);

  await app.goto(pathToFileURL(join(folder, baked.file)).href);
  assert.deepEqual([await page.title(), await app.file()], ["Games </script> $& 1", "sheets/week.cgp"]);
  const course = JSON.parse(await app.read("#course"));
  assert.deepEqual(course.files, [
    { file: "week.cgp", text: handout() },
    { file: "games.cgp", text: sheet["games.cgp"] },
  ]);
  assert.equal(await app.count("#file option[value='own/week.cgp']"), 0);
  await app.write(ANSWERS.solved);
  await app.reload();
  assert.deepEqual(new Set(await compareWithGrade(app, folder, ANSWERS.solved)), new Set(["ok"]));
});

scenario("the hosted page bakes too, but not an exercise that the teacher has filled in", async (app) => {
  await app.drop({ "one.cgp": "proof p : 0 -> 1 = ?" });
  await app.click("Search");
  await app.offerBaking("Games");
  await app.click("Make the page");
  await app.sees("dialog .error", "p would be no exercise");
  await app.click("Close");
  await app.click("Undo edit");
  await app.offerBaking("Games");
  assert.match(
    (await app.download("Make the page")).text.slice(0, 100_000),
    /id="course">\{"title":"Games".*0 -> 1 = \?/,
  );
});

scenario("a sheet that `grade` would refuse gets no marks, and says why", async (app) => {
  await app.drop({ "typo.cgp": "# grade: cut-fri, please\nproof p : 0 -> 1 = [ | ] ;<0> [ | ]" });
  await app.tab("Course");
  assert.deepEqual([await app.grades(), await app.status()], [[], "incomplete"]);
  assert.match(await app.read(".card.open"), /is not a demand/);
});
