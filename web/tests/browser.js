// Runs every scenario on the built page in one browser, beneath a sub-path, with empty storage for each.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

import { serve } from "../scripts/serve.js";
import { Playground } from "./playground.js";

/** Only a failing test waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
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
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
      // Each test has a new engine, which is gone before optimizing it would pay.
      firefoxUserPrefs: { "javascript.options.wasm_optimizingjit": false },
    }),
};

const scenarios = [];

/** A test of the page. It fails too if the page throws, logs an error or asks another site for anything. */
export function scenario(name, body, { opensProof = true, ...options } = {}) {
  scenarios.push({ name, body, opensProof, options });
}

export async function runScenarios(browserName) {
  for (const file of readdirSync(new URL("scenarios", import.meta.url))) await import(`./scenarios/${file}`);
  const browser = await LAUNCHERS[browserName]();
  const { server, url } = await serve(0, { bases: ["/class/games/", "/class/logic/"] });
  after(async () => {
    await browser.close();
    server.close();
  });
  for (const { name, body, opensProof, options } of scenarios) {
    test(`${browserName}: ${name}`, { timeout: 10 * PATIENCE_MS }, async (t) => {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
      t.after(() => context.close());
      context.setDefaultTimeout(PATIENCE_MS);
      const [page, faults] = [await context.newPage(), []];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => {
        if (!OWN_ADDRESSES.some((start) => request.url().startsWith(start))) faults.push(request.url());
      });
      const app = Object.assign(new Playground(page, url), { otherUrl: url.replace("games", "logic") });
      await app.goto(url);
      if (opensProof) await app.tab("Proof");
      await body(app, page, t);
      assert.deepEqual(faults, []);
    });
  }
}
