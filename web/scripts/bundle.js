// Writes the whole page into dist/, and again as the one file dist/cgtproof.html.

import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

import { writeOffline } from "./offline.js";
import { singleFile } from "./single-file.js";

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

writeOffline("dist");
writeFileSync("dist/cgtproof.html", singleFile("dist"));
