import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { scenario } from "./browser.js";

// Links like this one are in people's mail. Never change it: add a sample for a new version beside it.
const sample = JSON.parse(
  readFileSync(new URL("../../tests/compatibility/1/share-link.json", import.meta.url), "utf8"),
);

scenario("a stored share link opens beside the user's own text", async (app, page) => {
  await app.write("# my own work");
  await page.goto("about:blank");
  await page.goto(app.url + sample.fragment);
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

scenario("a new link holds the text, and a bad one says why it does not open", async (app, page) => {
  const text = "# 証明 𝒑\nproof p : * → * = 1";
  await app.write(text);
  await app.click("Share");
  const link = await page.getByLabel("Share link").inputValue();
  await app.click("Close");
  await app.write("# later");
  for (const [address, message] of [
    [link.slice(0, -9), "damaged"],
    [link.replace("#v1", "#v7"), "version 7"],
  ]) {
    await page.goto(address);
    await app.sees("#notice", message);
    assert.equal(await app.text(), "# later");
  }
  await page.goto(link);
  await app.sees("#notice", "shared.cgp");
  assert.equal(await app.text(), text);
});

scenario("markup in a name or a comment stays text", async (app, page) => {
  const markup = "<img src=x onerror=document.title=1><b id=made>";
  const text = `# ${markup}\nproof p<script>(b : 0 -> script) : 0 -> script = ?\nimport "${markup}"`;
  await page
    .locator("#picker")
    .setInputFiles({ name: `${markup}.cgp`, mimeType: "text/plain", buffer: Buffer.from(text) });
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

scenario("the text and its pictures download", async (app, page) => {
  await app.select("Chosen proof", "h");
  await app.click("Download");
  const expected = [
    ["Text (.cgp)", "welcome.cgp", /= f ; g/],
    ["Normal forms (.cgp)", "welcome-normal.cgp", /proof h : 0 -> 1 = \[ \| \]/],
    ["SVG", "h.svg", /<svg/],
    ["LaTeX", "h.tex", /\\begin\{prooftree\}/],
    ["Typst", "h.typ", /#set page/],
  ];
  for (const [label, file, contents] of expected) {
    const [download] = await Promise.all([page.waitForEvent("download"), app.click(label)]);
    assert.equal(download.suggestedFilename(), file);
    assert.match(readFileSync(await download.path(), "utf8"), contents);
  }
});

scenario("a reload with no network loses nothing", async (app, page) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await app.paste("proof kept : 0 -> 1 = auto");
  await app.reload();
  assert.deepEqual([await app.text(), await app.status()], ["proof kept : 0 -> 1 = auto", "valid"]);
});

scenario("a second tab follows the first, and a refusal to save is told", async (app, page) => {
  const other = await page.context().newPage();
  await other.goto(app.url);
  await other.locator("#verdict[data-status=incomplete]").waitFor();
  await app.write("# from the first tab");
  await other.getByText("# from the first tab").waitFor();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.keyboard.type("!");
  await app.sees("#notice", "will not save");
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

scenario(
  "each view fits a phone, in the system's dark colours",
  async (app, page) => {
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    await app.select("Chosen proof", "board");
    for (const tab of ["Proof", "Cuts", "Play", "Calculator", "Course"]) {
      await app.tab(tab);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
    }
  },
  { viewport: { width: 375, height: 700 }, colorScheme: "dark" },
);
