// Serves dist/ on loopback. `PORT` chooses the port.

import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const DIST = fileURLToPath(new URL("../dist/", import.meta.url));
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves the page at each of `bases`, which begin and end with a slash.
 * With `redirects`, `index.html` leads to its folder, as it does on many hosts.
 */
export async function serve(port, { bases = ["/"], folder = DIST, redirects = false } = {}) {
  const names = await readdir(folder);
  const files = new Map(bases.flatMap((base) => [[base, "index.html"], ...names.map((name) => [base + name, name])]));
  const server = createServer(async (request, response) => {
    const [path] = request.url.split("?");
    const file = files.get(path);
    const body = file && (await readFile(join(folder, file)).catch(() => undefined));
    if (!body) response.writeHead(404).end("Not found\n");
    else if (redirects && path.endsWith("/index.html")) response.writeHead(308, { location: "./" }).end();
    else response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body);
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { server, url: `http://127.0.0.1:${server.address().port}${bases[0]}` };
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
