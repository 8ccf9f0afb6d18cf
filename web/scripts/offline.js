// Writes the service worker for a built page.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

/** The single file is as large as all the rest, and only a teacher who bakes a course needs it. */
const NOT_KEPT = ["offline.js", "cgtproof.html"];

export function writeOffline(folder) {
  const files = readdirSync(folder)
    .filter((file) => !NOT_KEPT.includes(file))
    .sort();
  const version = files.reduce((hash, file) => hash.update(readFileSync(join(folder, file))), createHash("sha256"));
  buildSync({
    entryPoints: [fileURLToPath(new URL("../src/offline.js", import.meta.url))],
    outdir: folder,
    minify: true,
    bundle: true,
    define: { BUILD: JSON.stringify({ files, version: version.digest("hex").slice(0, 16) }) },
  });
}
