// Compiles the engine to WebAssembly, and writes it with its JavaScript into generated/.
// `--debug` leaves it unoptimized, which compiles sooner.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { TARGET, toolchain } from "./toolchain.js";

const env = toolchain();
if (!env) {
  console.error(`No Rust toolchain here can build for the browser. Run:\n  rustup target add ${TARGET}`);
  process.exit(1);
}

function cargo(command, ...args) {
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const all = [command, "--locked", "--target-dir", "target", ...args];
  const { status } = spawnSync("cargo", all, { cwd, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const isDebug = process.argv.includes("--debug");
cargo("build", "--profile", isDebug ? "dev" : "release", "--target", TARGET, "--package", "cgtproof-web");
cargo(
  "run",
  "--package",
  "bindgen",
  "--",
  `target/${TARGET}/${isDebug ? "debug" : "release"}/cgtproof_web.wasm`,
  "generated",
);
