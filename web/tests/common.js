// What several scenarios use.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

export const HALVES = `proof f : 0 -> 1/2 = [ | σ₁·1 ]
proof g : 1/2 -> 1 = [ σ₁·1 | ]
proof h : 0 -> 1 = f ; g`;

export const fill = (page, text) => page.locator(".fill", { has: page.getByText(text, { exact: true }) });

export function readProject(path) {
  return readFileSync(join(PROJECT, path), "utf8");
}

/** What the command line prints. It throws unless that succeeds. */
export function cgtproof(args, input = "") {
  const binary = process.env.CGTPROOF ?? join(PROJECT, "target/debug/cgtproof");
  return execFileSync(binary, args, { input, encoding: "utf8", stdio: "pipe" });
}

/** A folder that is removed when the test ends. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "cgtproof-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
