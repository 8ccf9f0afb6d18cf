// Serves dist/ on loopback. `PORT` chooses the port.

import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";

const DIST = new URL("../dist/", import.meta.url);
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves the page at `base`, which begins and ends with a slash. */
export async function serve(port, base = "/") {
  const files = new Map((await readdir(DIST)).map((file) => [base + file, file])).set(base, "index.html");
  const server = createServer(async (request, response) => {
    const file = files.get(request.url.split("?")[0]);
    const body = file && (await readFile(new URL(file, DIST)).catch(() => undefined));
    if (body) response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body);
    else response.writeHead(404).end("Not found\n");
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { server, url: `http://127.0.0.1:${server.address().port}${base}` };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  try {
    const { url } = await serve(Number(process.env.PORT ?? 8080));
    console.log(`The playground is at ${url}`);
  } catch (error) {
    const advice = { ENOENT: "Run `npm run build` first.", EADDRINUSE: "Set PORT to choose another port." };
    console.error(error.message, advice[error.code] ?? "");
    process.exit(1);
  }
}
