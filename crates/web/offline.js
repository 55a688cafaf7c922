// A service worker that keeps the page's files, so that it opens with no network after one visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;

/**
 * Keeps a fresh copy of the page, and the files that it names. Their names change with their contents.
 * @param {Response} page
 */
async function keep(page) {
  const cache = await caches.open(home);
  const names = (await page.clone().text()).matchAll(/["'](\.\/[^"']+\.(?:js|wasm|svg))["']/g);
  const files = new Set([...names].map((found) => new URL(found[1], home).href));
  for (const file of files) {
    if (!(await cache.match(file))) {
      await cache.add(file);
    }
  }
  // Only now is the new version whole, and the old one no longer needed.
  await cache.put(home, page);
  for (const old of await cache.keys()) {
    if (old.url !== home && !files.has(old.url)) {
      await cache.delete(old);
    }
  }
}

/** @param {FetchEvent} event */
async function answer(event) {
  const cache = await caches.open(home);
  if (event.request.mode !== "navigate") {
    return (await cache.match(event.request)) ?? fetch(event.request);
  }
  const page = await fetch(event.request).catch(() => undefined);
  if (page?.ok) {
    event.waitUntil(keep(page.clone()));
  }
  return page ?? (await cache.match(home)) ?? Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(fetch(home).then(keep)));

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const isThePage = [home, `${home}index.html`].includes(address);
  if (isThePage || (event.request.mode !== "navigate" && address.startsWith(home))) {
    event.respondWith(answer(event));
  }
});
