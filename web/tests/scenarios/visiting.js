import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { writeOffline } from "../../scripts/offline.js";
import { DIST, serve } from "../../scripts/serve.js";
import { scenario, scenarioForBoth } from "../browser.js";
import { PROJECT, readProject, scratch } from "../common.js";

const TABS = ["Proof", "Cuts", "Play", "Calculator", "Course"];

scenario(
  "a first visit shows a hidden move, and leads to lesson 1",
  async (app) => {
    assert.match(await app.read(".record .hidden"), /f moves \* to 0/);
    await app.click("Start the course");
    assert.equal(await app.file(), "course/01-strategies.cgp");
    assert.match(await app.read(".goal h2"), /0 -> 2/);
  },
  { isFirstVisit: true },
);

scenario("each command that a lesson names is a button that works", async (app, page) => {
  const lessons = readdirSync(join(PROJECT, "course/lessons"));
  const naming = (file) =>
    readProject(`course/lessons/${file}`)
      .split("\n")
      .filter((line) => line.includes("cgtproof"));
  for (const file of lessons.filter((file) => naming(file).length > 0)) {
    await app.select("File", `course/${file}`);
    // The editor draws only what is in view, so the commands go first.
    const commands = naming(file).join("\n");
    await app.write(`${commands}\n${readProject(`course/solutions/${file}`)}`);
    assert.equal(await app.status(), "valid", file);
    await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
    const count = commands.match(/cgtproof/g).length;
    await page
      .locator(".command")
      .nth(count - 1)
      .waitFor();
    assert.doesNotMatch((await app.text()).split("\n").slice(0, naming(file).length).join("\n"), /cgtproof/);
    for (let place = 0; place < count; place++) {
      const button = page.locator(".command").nth(place);
      // This one is about a game of the reader's choice.
      if ((await button.textContent()).endsWith(": G")) continue;
      await app.click(button);
      await page.waitForFunction(() => !document.querySelector(".later[aria-busy=true]"));
      assert.equal(await app.count(".view .error"), 0, await button.textContent());
      if (await button.textContent().then((label) => label.includes("library"))) await app.click("Close");
    }
  }
});

scenario("a limit and a picture that is cut short name no flag", async (app, page) => {
  await app.write("proof p : 0 -> *100000000 = [ _ => 1 ]");
  assert.match(await app.read("#problems"), /the page cannot raise this limit/);
  await page.locator("#problems .code").click();
  await app.sees("dialog h3", "a limit was reached");
  assert.doesNotMatch(await app.read("dialog"), /flag|--|cgtproof/);
  await app.click("Close");
  await app.write("game D = nim(3, 4, 5)\nproof wide : 0 -> D - D = unit<D>");
  await app.click("Download");
  await page.getByLabel("What to draw").selectOption("strategy");
  for (const format of ["SVG", "LaTeX", "Typst"]) {
    const { text } = await app.download(format);
    assert.ok(text.includes("Cut short") && !text.includes("Raise"), format);
  }
});

scenarioForBoth(
  "each view and dialog fits the narrowest phone",
  async (app, page) => {
    const fits = (selector) => page.locator(selector).evaluate((box) => box.scrollWidth <= box.clientWidth);
    await app.select("Chosen proof", "board");
    for (const tab of TABS) {
      await app.tab(tab);
      assert.ok((await fits("html")) && (await fits("#views")), tab);
    }
    await app.click("New");
    await app.click("Download");
    assert.ok((await fits("html")) && (await fits("dialog")));
  },
  { viewport: { width: 320, height: 640 } },
);

scenarioForBoth(
  "a projector has large type, and all of a wide tree",
  async (app, page) => {
    await app.select("Chosen proof", "board");
    const height = async () => (await page.getByRole("tab", { name: "Proof" }).boundingBox()).height;
    const fits = () =>
      page
        .locator(".tree")
        .evaluate((tree) => tree.scrollWidth <= tree.clientWidth && tree.scrollHeight <= tree.clientHeight);
    const before = await height();
    assert.equal(await fits(), false);
    await app.click("Hide text");
    assert.ok((await height()) > 1.5 * before);
    assert.equal(await fits(), true);
  },
  { viewport: { width: 1920, height: 1080 } },
);

scenarioForBoth(
  "on a host that redirects, the page updates to the next build, and then needs no network",
  async (app, page, t) => {
    const folder = scratch(t);
    cpSync(DIST, folder, { recursive: true });
    const { server, url } = await serve(0, { folder, redirects: true });
    const disconnect = () => server.close().closeAllConnections();
    t.after(disconnect);
    await app.goto(url);
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    await app.goto(`${url}index.html`);
    await app.write("proof kept : 0 -> 1 = auto");

    for (const [file, old, next] of [
      ["index.html", "<title>cgtproof playground", "<title>The next build"],
      ["main.js", "Nothing to prove yet", "Nothing in the next build"],
    ])
      writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(old, next));
    writeOffline(folder);
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await app.sees("#notice", "A new version");
    await page.waitForFunction(() => navigator.serviceWorker.controller.state === "activated");
    assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
    assert.equal(await page.title(), "cgtproof playground");

    disconnect();
    await app.goto(url);
    assert.deepEqual([await page.title(), await app.text()], ["The next build", "proof kept : 0 -> 1 = auto"]);
    await app.click("New");
    assert.match(await app.read("#verdict"), /Nothing in the next build/);
  },
);
