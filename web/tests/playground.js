// What a user does to the page.

import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const POLL_MS = 50;

async function nextDownload(page) {
  const download = await page.waitForEvent("download");
  return { file: download.suggestedFilename(), path: await download.path() };
}

/** Firefox makes an empty file, writes a `.part` beside it, and then moves that onto the first. */
async function nextFileIn(folder) {
  for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
    const file = readdirSync(folder).find((name) => !name.endsWith(".part"));
    if (file && statSync(join(folder, file), { throwIfNoEntry: false })?.size)
      return { file, path: join(folder, file) };
    await setTimeout(POLL_MS);
  }
  throw new Error("Nothing was downloaded.");
}

export class Playground {
  /** With `downloads`, the browser saves files into that folder and does not tell of them. */
  constructor(page, url, downloads) {
    this.downloads = downloads;
    this.page = page;
    this.url = url;
  }

  async goto(address) {
    await this.page.goto(address);
    await this.settled();
  }

  /** The same page in a second tab. */
  async otherTab() {
    const other = new Playground(await this.page.context().newPage(), this.url);
    await other.goto(this.url);
    return other;
  }

  /** Waits until the text is checked and the view is drawn. */
  async settled() {
    await this.page.waitForFunction(() => {
      const { status } = document.querySelector("#verdict")?.dataset ?? {};
      return status && status !== "checking" && document.querySelector(".view")?.ariaBusy === "false";
    });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).last();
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
    await this.page.locator(".cm-content").evaluate((editor, text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      editor.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
    }, text);
    await this.page.waitForFunction((text) => Object.values(localStorage).includes(text), text);
  }

  async write(text) {
    await this.paste(text);
    await this.settled();
  }

  /** Drops files on the editor, and waits until the first is open or refused. `files` has each one's contents. */
  async drop(files, outcome = Object.keys(files)[0]) {
    const listed = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
    await this.page.locator(".cm-content").evaluate((editor, listed) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of listed)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, listed);
    await this.page.waitForFunction(
      (outcome) =>
        document.querySelector("#file").value === `own/${outcome}` ||
        document.querySelector("#notice").textContent.includes(outcome),
      outcome,
    );
    await this.settled();
  }

  /** Clicks a button, and gives the file that it saves. */
  async download(name) {
    const saving = this.downloads ? nextFileIn(this.downloads) : nextDownload(this.page);
    const [{ file, path }] = await Promise.all([saving, this.button(name).click()]);
    const bytes = readFileSync(path);
    rmSync(path);
    return { file, bytes, text: bytes.toString() };
  }

  /** Opens the dialog that makes a course page, and gives the course its title. */
  async offerBaking(title) {
    await this.click("Download");
    await this.click("Make a course page…");
    await this.page.getByLabel("Course title").fill(title);
  }

  /** Makes the browser refuse every write, until the page is loaded again. */
  async fillStorage() {
    await this.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
  }

  async shareLink() {
    await this.click("Share");
    const link = await this.page.getByLabel("Share link").inputValue();
    await this.click("Close");
    return link;
  }

  /** Asks the calculator, with a text for each field's label. */
  async calculate(question, fields = {}) {
    await this.tab("Calculator");
    await this.click(question);
    for (const [label, text] of Object.entries(fields)) await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.click("Calculate");
  }

  /** The whole text of the open file, as the browser keeps it. */
  saved() {
    return this.page.evaluate(() => {
      const ending = `/text/${document.querySelector("#file").value}`;
      return localStorage[
        Object.keys(localStorage)
          .sort()
          .findLast((key) => key.endsWith(ending))
      ];
    });
  }

  /** Each exercise of the open sheet, with its grade. */
  grades() {
    return this.page
      .locator("[data-exercise]")
      .evaluateAll((rows) => rows.map(({ dataset }) => [dataset.exercise, dataset.grade]));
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

  file() {
    return this.page.locator("#file").inputValue();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** Waits for an element with some text. */
  async sees(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }
}
