// Runs the scenarios on the built page in one browser, beneath a sub-path, with empty storage for each.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

import { serve } from "../scripts/serve.js";
import { PATIENCE_MS, Playground } from "./playground.js";

const OWN_ADDRESSES = ["http://127.0.0.1:", "file:", "blob:", "data:"];

function find(variable, names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return (
    process.env[variable] ??
    places.find(existsSync) ??
    assert.fail(`Install ${names[0]}, or set ${variable} to its path.`)
  );
}

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // This channel drives an ordinary Firefox by WebDriver BiDi. Playwright 1.66 sends a command that Firefox 153 lacks.
  firefox: (downloadsPath) =>
    firefox.launch({
      channel: "moz-firefox",
      downloadsPath,
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
      // Each test has a new engine, which is gone before optimizing it would pay.
      firefoxUserPrefs: { "javascript.options.wasm_optimizingjit": false },
    }),
};

const scenarios = [];

/** A test of the page. It fails too if the page throws, logs an error or asks another site for anything. */
export function scenario(
  name,
  body,
  { isForBoth = false, isFirstVisit = false, viewport = { width: 1280, height: 800 } } = {},
) {
  scenarios.push({ name, body, isForBoth, isFirstVisit, viewport });
}

/** One that leans on what browsers do differently: storage, files, workers or layout. Firefox runs only these. */
export function scenarioForBoth(name, body, options = {}) {
  scenario(name, body, { ...options, isForBoth: true });
}

/** A page that notes its faults. A new one takes several times as long to start as a used one. */
async function watchedPage(browser, faults) {
  const context = await browser.newContext();
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("request", (request) => {
    if (!OWN_ADDRESSES.some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    // The browser asks for this by itself while the storage is emptied.
    const isFavicon = message.location().url.endsWith("/favicon.ico");
    if (message.type() === "error" && !isFavicon) faults.push(message.text());
  });
  return page;
}

async function emptyStorage(page, url) {
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.goto(`${url}icon.svg`);
  await page.evaluate(() => localStorage.clear());
}

export async function runScenarios(browserName) {
  for (const file of readdirSync(new URL("scenarios", import.meta.url))) await import(`./scenarios/${file}`);
  const isFirefox = browserName === "firefox";
  const downloads = mkdtempSync(join(tmpdir(), "cgtproof-"));
  const browser = await LAUNCHERS[browserName](downloads);
  const { server, url } = await serve(0, { bases: ["/class/games/", "/class/logic/"] });
  after(async () => {
    await browser.close();
    server.close();
    rmSync(downloads, { recursive: true, force: true });
  });
  const chosen = scenarios.filter(({ isForBoth }) => isForBoth || !isFirefox || process.env.ALL_IN_FIREFOX);
  const faults = [];
  let page;
  for (const { name, body, isFirstVisit, viewport } of chosen) {
    test(`${browserName}: ${name}`, { timeout: 10 * PATIENCE_MS }, async (t) => {
      page ??= await watchedPage(browser, faults);
      try {
        await emptyStorage(page, url);
        await page.setViewportSize(viewport);
        const app = Object.assign(new Playground(page, url, isFirefox && downloads), {
          otherUrl: url.replace("games", "logic"),
        });
        await app.goto(url);
        if (!isFirstVisit) await app.tab("Proof");
        await body(app, page, t);
        assert.deepEqual(faults.splice(0), []);
      } catch (error) {
        await page.context().close();
        [page, faults.length] = [undefined, 0];
        throw error;
      }
    });
  }
}
