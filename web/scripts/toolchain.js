// Finds a Rust toolchain that can build for the browser.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";

/** What a program prints, or nothing if it is missing or fails. */
function output(program, ...args) {
  try {
    return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim();
  } catch {
    return "";
  }
}

/** The environment in which `cargo` has the target: that of the first `rustc` on PATH, or of rustup's, that has it. */
export function toolchain() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "rustc"));
  const names = output("rustup", "toolchain", "list").split("\n").filter(Boolean);
  const ofRustup = names.map((line) => output("rustup", "which", "--toolchain", line.split(" ")[0], "rustc"));
  for (const rustc of [...onPath, ...ofRustup]) {
    const root = output(rustc, "--print", "sysroot");
    if (root && existsSync(join(root, "lib", "rustlib", TARGET))) {
      return { ...process.env, PATH: join(root, "bin") + delimiter + process.env.PATH };
    }
  }
  return undefined;
}
