/** Serves one release's files, whole, with or without a network. */

/** Put in front by the build: each file's path, with its hash as `integrity` takes it. */
declare const RELEASE: { version: string; files: Record<string, string> };

const own = self as unknown as ServiceWorkerGlobalScope;
const { scope } = own.registration;
const PREFIX = `ranka ${scope} `;
const CACHE = PREFIX + RELEASE.version;

/** A file of any other release fails its hash, and the whole is tried again at the next visit. */
async function fetchAll() {
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]: [string, string]) => {
    const address = scope + path;
    const get = (from: RequestCache) => fetch(address, { integrity, cache: from });
    // An asset's name changes with its content.
    const kept = path.startsWith("assets/") && (await caches.match(address));
    const { body, headers } = kept || (await get("force-cache").catch(() => get("reload")));
    // Made anew, since a host may have redirected, and a page cannot be opened from such a reply.
    const type = { "Content-Type": headers.get("Content-Type") ?? "" };
    await cache.put(address, new Response(body, { headers: type }));
  };
  await Promise.all(Object.entries(RELEASE.files).map(keep));
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await own.clients.claim();
}

async function takeOverIfAlone(asker: MessagePort | undefined) {
  const windows = await own.clients.matchAll({ includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => url.startsWith(scope)).length <= 1;
  asker?.postMessage(isAlone);
  if (isAlone) await own.skipWaiting();
}

own.addEventListener("install", (event) => event.waitUntil(fetchAll()));
own.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
own.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event.ports[0])));
own.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").slice(scope.length) || "index.html";
  if (!request.url.startsWith(scope) || !Object.hasOwn(RELEASE.files, path)) return;
  const kept = caches.match(scope + path, { cacheName: CACHE });
  event.respondWith(kept.then((reply) => reply ?? fetch(request)));
});
