// Starts Chromium on the built page, beneath a sub-path, with empty storage for each test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { serve } from "../scripts/serve.js";

/** Only a failing test waits this long. */
const PATIENCE_MS = 120_000;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return (
    process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("Install Chromium, or set CHROMIUM to its path.")
  );
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
const { server, url } = await serve(0, "/class/games/");
after(async () => {
  await browser.close();
  server.close();
});

class Playground {
  url = url;

  constructor(page) {
    this.page = page;
  }

  /** Waits until the text is checked and the view is drawn. */
  async settled() {
    await this.page.waitForFunction(() => {
      const { status } = document.querySelector("#verdict").dataset;
      return status && status !== "checking" && document.querySelector(".view").ariaBusy === "false";
    });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async click(target) {
    await (typeof target === "string" ? this.button(target) : target).click();
    await this.settled();
  }

  async tab(name) {
    await this.click(this.page.getByRole("tab", { name }));
  }

  async select(label, value) {
    await this.page.getByLabel(label, { exact: true }).selectOption(value);
    await this.settled();
  }

  /** Replaces the text, without waiting for its check. */
  async paste(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.waitForFunction((text) => Object.values(localStorage).includes(text), text);
  }

  async write(text) {
    await this.paste(text);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** The lines that the editor has drawn, without the goals shown in them. */
  text() {
    return this.page.locator(".cm-line").evaluateAll((lines) => {
      const copies = lines.map((line) => line.cloneNode(true));
      copies.forEach((line) => line.querySelectorAll(".inline-goal").forEach((goal) => goal.remove()));
      return copies.map((line) => line.textContent).join("\n");
    });
  }

  status() {
    return this.page.locator("#verdict").getAttribute("data-status");
  }

  read(selector) {
    return this.page.locator(selector).first().textContent();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** Waits for an element with some text. */
  async sees(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }
}

/** A test of the page. It fails too if the page throws, logs an error or asks another site for anything. */
export function scenario(name, body, options = {}) {
  test(name, { timeout: 3 * PATIENCE_MS }, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (![url, "blob:", "data:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    try {
      const playground = new Playground(page);
      await page.goto(url);
      await playground.settled();
      await body(playground, page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
