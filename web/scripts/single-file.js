// The built page as one HTML file, which needs nothing beside it.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

function replaced(text, pattern, replacement) {
  if (text.search(pattern) < 0) throw new Error(`index.html has nothing like ${pattern}`);
  return text.replace(pattern, () => replacement);
}

export function singleFile(folder) {
  const read = (file) => readFileSync(join(folder, file));
  const [script, style] = ["main.js", "style.css"].map((file) => read(file).toString());
  if (/<\/(script|style)|<!--/i.test(script + style)) throw new Error("the script or the style would end its element");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "connect-src data:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const ending = [
    '<script type="application/json" id="course"></script>',
    `<script type="application/gzip" id="engine">${gzipSync(read("engine.wasm")).toString("base64")}</script>`,
    `<script>${script}</script>`,
    "</body>",
  ];
  return [
    [/default-src[^"]*/, policy.join("; ")],
    [/icon\.svg/g, `data:image/svg+xml;base64,${read("icon.svg").toString("base64")}`],
    [/<script defer src="main\.js"><\/script>/, ""],
    [/<link rel="stylesheet" href="style\.css" \/>/, `<style>${style}</style>`],
    [/<\/body>/, ending.join("\n")],
  ].reduce((page, [pattern, text]) => replaced(page, pattern, text), read("index.html").toString());
}
