// Compiles the engine to WebAssembly, and writes it with its JavaScript into generated/.
// With `--lint`, Clippy is the compiler of this workspace's crates, so that nothing is compiled a second time for it.

import { spawnSync } from "node:child_process";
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

function cargo(command, ...args) {
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const all = [command, "--locked", "--target-dir", "target", ...args];
  const { status } = spawnSync("cargo", all, { cwd, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

cargo("build", "--release", "--target", TARGET, "--package", "cgtproof-web");
cargo("run", "--package", "bindgen", "--", `target/${TARGET}/release/cgtproof_web.wasm`, "generated");
