// The service worker. It keeps one whole build, so the page reloads with no network and never mixes two builds.

const PREFIX = `cgtproof ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** Many hosts redirect `index.html` to its folder, and a browser refuses a page that was kept with its redirect. */
async function keep(cache, file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
  await cache.put(
    file,
    new Response(await response.blob(), { headers: { "content-type": response.headers.get("content-type") ?? "" } }),
  );
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(BUILD.files.map((file) => keep(cache, file)));
  await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  const kept = caches.match(url === self.registration.scope ? `${url}index.html` : url, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
