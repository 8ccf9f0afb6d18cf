// Compiles the engine to WebAssembly, and writes it with its JavaScript into generated/.
// With `--lint`, Clippy is the compiler of this workspace's crates, so that nothing is compiled a second time for it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

import { TARGET, toolchain } from "./toolchain.js";

const env = toolchain();
if (!env) {
  console.error(`No Rust toolchain here can build for the browser. Run:\n  rustup target add ${TARGET}`);
  process.exit(1);
}
if (process.argv.includes("--lint")) {
  Object.assign(env, { RUSTC_WORKSPACE_WRAPPER: "clippy-driver", CLIPPY_ARGS: "-Dwarnings" });
}

async function cargo(command, ...args) {
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const all = [command, "--locked", "--target-dir", "target", ...args];
  const [status] = await once(spawn("cargo", all, { cwd, env, stdio: "inherit" }), "exit");
  if (status !== 0) process.exitCode = status ?? 1;
}

// For much of its time the first keeps only one core busy.
await Promise.all([
  cargo("build", "--release", "--target", TARGET, "--package", "cgtproof-web"),
  cargo("build", "--package", "bindgen"),
]);
if (!process.exitCode)
  await cargo("run", "--package", "bindgen", "--", `target/${TARGET}/release/cgtproof_web.wasm`, "generated");
