import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { scenario, scenarioForBoth } from "../browser.js";
import { HALVES, cgtproof } from "../common.js";

// Links like this one are in people's mail. Never change it: add a sample for a new version beside it.
const sample = JSON.parse(
  readFileSync(new URL("../../../tests/compatibility/1/share-link.json", import.meta.url), "utf8"),
);

scenarioForBoth("a stored share link opens beside the user's own text", async (app, page) => {
  await app.write("# my own work");
  await page.goto(`${app.url}?from=mail${sample.fragment}.`);
  await app.settled();
  assert.deepEqual([await app.text(), await app.status()], [sample.text, "valid"]);
  await app.write("# my edit of it");
  await app.reload();
  assert.equal(await app.text(), "# my edit of it");
  await page.goto(app.url + sample.fragment);
  await app.sees("#notice", "shared-2.cgp");
  for (const [file, text] of [
    ["own/welcome.cgp", "# my own work"],
    ["own/shared.cgp", "# my edit of it"],
  ]) {
    await app.select("File", file);
    assert.equal(await app.text(), text);
  }
});

scenarioForBoth("a new link holds the text, and a bad one says why it does not open", async (app, page) => {
  const text = "# 証明 𝒑\nproof p : * → * = 1";
  await app.write(text);
  const link = await app.shareLink();
  await app.write("# later");
  for (const [address, message] of [
    [link.slice(0, -9), "damaged"],
    [link.replace("#v2", "#v7"), "version 7"],
  ]) {
    await page.goto(address);
    await app.sees("#notice", message);
    assert.equal(await app.text(), "# later");
  }
  for (const address of [link, `${link}.`, `${link}).`, `${link.slice(0, -9)}%0A${link.slice(-9)}%3E`]) {
    await app.click("Dismiss");
    await page.goto(address);
    await app.sees("#notice", "The link is open as welcome-2.cgp");
    assert.equal(await app.text(), text);
  }
});

scenario("markup in a name or a comment stays text", async (app, page) => {
  const markup = "<img src=x onerror=document.title=1><b id=made>";
  const text = `# ${markup}\nproof p<script>(b : 0 -> script) : 0 -> script = ?\nimport "${markup}"`;
  await app.drop({ [`${markup}.cgp`]: text });
  await app.sees("#problems", markup);
  assert.equal(await app.text(), text);
  assert.equal(await app.read("#file option:checked"), `${markup}.cgp`);
  assert.match(await app.read("#proof"), /p<script>/);
  for (const tab of ["Proof", "Cuts", "Play", "Course", "Calculator"]) {
    await app.tab(tab);
    assert.equal(await app.count("#made, img[src=x], body script"), 0);
  }
  await page.getByLabel("First game").fill(`0 # ${markup}`);
  await app.click("Calculate");
  await app.sees(".answer", markup);
  assert.equal(await page.title(), "cgtproof playground");
});

scenario("the text, its exports and its pictures download", async (app) => {
  await app.write(HALVES);
  await app.click("Download");
  const expected = [
    ["Text (.cgp)", "welcome.cgp", /= f ; g/],
    ["Normal forms (.cgp)", "welcome-normal.cgp", /proof h : 0 -> 1 = \[ \| \]/],
    ["Lean", "welcome.lean", /theorem «h»/],
    ["SVG", "h.svg", /<svg/],
    ["LaTeX", "h.tex", /\\begin\{prooftree\}/],
    ["Typst", "h.typ", /#set page/],
  ];
  for (const [label, file, contents] of expected) {
    const download = await app.download(label);
    assert.equal(download.file, file);
    assert.match(download.text, contents);
  }
  for (const label of ["Certificate", "Certificate with cuts"])
    assert.match(cgtproof(["verify", "-"], (await app.download(label)).text), /valid \(3 proofs/);
});

scenarioForBoth("a second tab follows the first, and keeps its cursor and its history", async (app, page) => {
  await app.write("# one\n# two");
  const other = await app.otherTab();
  await other.page.locator(".cm-content").focus();
  await other.page.keyboard.press("ControlOrMeta+End");
  await other.page.keyboard.type("!");
  await app.sees(".cm-line", "# two!");
  await page.bringToFront();
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type("#");
  await other.sees(".cm-line", "## one");
  await other.page.bringToFront();
  await other.page.keyboard.press("ControlOrMeta+z");
  await other.page.keyboard.type("?");
  assert.equal(await other.text(), "## one\n# two?");
});

scenario("New in two tabs makes two files", async (app, page) => {
  const other = await app.otherTab();
  await other.click("New");
  await page.locator("#file option[value='own/untitled.cgp']").waitFor({ state: "attached" });
  await page.bringToFront();
  await app.click("New");
  assert.deepEqual([await other.file(), await app.file()], ["own/untitled.cgp", "own/untitled-2.cgp"]);
});

scenario("the browser is asked to keep the work, and its answer or its refusal to save is told", async (app, page) => {
  for (const [answer, words] of [
    [false, "may delete it"],
    [true, "agreed to keep it"],
  ]) {
    if (answer) await app.goto(app.otherUrl);
    await page.evaluate((answer) => void (navigator.storage.persist = async () => (window.answered = answer)), answer);
    await app.write("# worth keeping");
    assert.equal(await page.evaluate(() => window.answered), answer);
    await app.sees("#keeping", words);
  }
  await app.fillStorage();
  await page.keyboard.type("!");
  await app.sees("#notice", "will not save");
  await app.drop({ "more.cgp": "# more" });
  assert.match(await app.read("#keeping"), /has not saved/);
});

scenario("a file is renamed, but not onto another, and a link carries its name and its imports", async (app, page) => {
  await app.drop({ "games.cgp": "game G = 1" });
  await app.click("New");
  await app.write('import "games.cgp"\nproof p : 0 -> G = [ | ]');
  await app.click("Rename");
  await page.getByLabel("New name").fill("games");
  await page.keyboard.press("Enter");
  await app.sees("dialog .error", "You have a games.cgp already");
  await page.getByLabel("New name").fill("Übung 1");
  await app.click("Rename");
  assert.equal(await app.count("#file option[value*=untitled]"), 0);
  const link = await app.shareLink();
  await app.goto(link.replace(app.url, app.otherUrl));
  assert.deepEqual([await app.file(), await app.status()], ["own/Übung 1.cgp", "valid"]);
});

scenarioForBoth("a dropped file opens, however it was saved, and one that is no text is refused", async (app) => {
  const text = "# café\nproof p : 0 ~> * = σ₁·1";
  const wide = Buffer.from(`\uFEFF${text.replace("\n", "\r\n")}`, "utf16le");
  const saved = { bom: `\uFEFF${text}`, mac: text.replace("\n", "\r"), le: wide, be: Buffer.from(wide).swap16() };
  for (const [name, contents] of Object.entries(saved)) {
    await app.drop({ [`${name}.cgp.txt`]: contents }, `${name}.cgp`);
    assert.deepEqual([await app.saved(), await app.status()], [text, "valid"], name);
  }
  await app.drop({ "a.pdf": "%PDF-1.7" }, "a.pdf was not opened: it is not plain text");
  await app.drop({ "b.zip": "PK" }, "b.zip was not opened");
  await app.drop({ "c.cgp": "#".repeat(2 ** 22 + 1) }, "c.cgp was not opened: it is larger than 4 MiB");
  assert.equal(await app.file(), "own/be.cgp");
});

scenarioForBoth("two pages on one origin keep their files apart, and Download all takes them across", async (app) => {
  await app.write("# my welcome");
  await app.drop({ "week.cgp": "proof p : 0 -> 1 = ?" });
  await app.write("proof p : 0 -> 1 = auto");
  await app.select("File", "course/01-strategies.cgp");
  await app.write("proof two_wins : 0 -> 2 = [ | ]");
  const zip = await app.download("Download all");

  await app.goto(app.otherUrl);
  assert.equal(await app.count("optgroup[label='Your files'] option"), 1);
  await app.write("# work that is here already");
  await app.drop({ [zip.file]: zip.bytes }, "3 files came from the zip");
  await app.tab("Course");
  assert.equal(await app.read("[data-file='01-strategies.cgp'] .score"), "1 of 6");
  await app.select("File", "own/week.cgp");
  assert.deepEqual(await app.grades(), [["p", "auto"]]);
  for (const [file, text] of [
    ["own/welcome.cgp", "# work that is here already"],
    ["own/welcome-2.cgp", "# my welcome"],
  ]) {
    await app.select("File", file);
    assert.equal(await app.text(), text);
  }
});

// Browsers hold keys like those of this sample. Never change it either.
scenarioForBoth("what the first release kept opens whole, and is never written", async (app, page) => {
  const kept = JSON.parse(readFileSync(new URL("../samples/storage-1.json", import.meta.url), "utf8"));
  await page.evaluate((kept) => {
    localStorage.clear();
    Object.assign(localStorage, kept);
  }, kept);
  await app.reload();
  assert.equal(await app.file(), kept["cgtproof/1/open"]);
  assert.equal(await page.locator("html").getAttribute("data-theme"), kept["cgtproof/1/theme"]);
  assert.equal(await app.read(".score"), "2 of 6");
  const texts = Object.entries(kept).filter(([key]) => key.includes("/text/"));
  assert.equal(texts.length, 4);
  for (const [key, text] of texts) {
    await app.select("File", key.replace("cgtproof/1/text/", ""));
    await app.click("Download");
    assert.equal((await app.download("Text (.cgp)")).text, text);
    await app.click("Close");
  }
  await app.select("File", "own/shared.cgp");
  await app.click("Delete");
  await app.click("Delete");
  await app.write("# edited since");
  await app.reload();
  assert.deepEqual([await app.text(), await app.count("#file option[value='own/shared.cgp']")], ["# edited since", 0]);
  const now = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual(now, { ...now, ...kept });
});

scenario("every example is valid", async (app, page) => {
  const examples = await page
    .locator("optgroup[label=Examples] option")
    .evaluateAll((options) => options.map(({ value }) => value));
  assert.ok(examples.length > 0);
  for (const example of examples) {
    await app.select("File", example);
    assert.equal(await app.status(), "valid", example);
  }
});

scenario("a rename that the browser has no room for keeps the saved file", async (app, page) => {
  await app.drop({ "long.cgp": "# worth keeping" });
  await app.fillStorage();
  await app.click("Rename");
  await page.getByLabel("New name").fill("other");
  await page.keyboard.press("Enter");
  await app.sees("dialog .error", "no room");
  await app.reload();
  assert.deepEqual([await app.file(), await app.text()], ["own/long.cgp", "# worth keeping"]);
});

scenario("a file without proofs gives no certificate", async (app) => {
  await app.write("game G = *");
  await app.click("Download");
  await app.click("Certificate");
  await app.sees("dialog .note", "there is no proof to confirm");
});
