// Writes the whole page into dist/.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const common = { bundle: true, minify: true, target: "es2022", logLevel: "error" };

rmSync("dist", { recursive: true, force: true });
cpSync("static", "dist", { recursive: true });
cpSync("generated/engine_bg.wasm", "dist/engine.wasm");

const examples = readdirSync("../examples")
  .filter((file) => file.endsWith(".cgp"))
  .sort()
  .map((file) => ({ file, text: readFileSync(`../examples/${file}`, "utf8") }));
// The worker's code is kept in the page, so that a new worker can start after Stop with no network.
const worker = buildSync({ ...common, entryPoints: ["src/engine/worker.ts"], write: false }).outputFiles[0].text;
const define = { EXAMPLES: JSON.stringify(examples), WORKER_SOURCE: JSON.stringify(worker) };
buildSync({ ...common, entryPoints: ["src/main.ts", "src/style.css"], outdir: "dist", define });

const files = readdirSync("dist").sort();
const version = files.reduce((hash, file) => hash.update(readFileSync(`dist/${file}`)), createHash("sha256"));
const BUILD = JSON.stringify({ files, version: version.digest("hex").slice(0, 16) });
buildSync({ ...common, entryPoints: ["src/offline.js"], outdir: "dist", define: { BUILD } });
