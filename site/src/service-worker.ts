// Keeps the build's own files, and nothing else, so that the site works offline.

/** Put above this script by build/offline.js. */
declare const BUILD: { version: string; files: string[] };

// TypeScript's types for workers cannot be loaded beside those for pages.
interface WorkerEvent {
  request: Request;
  resultingClientId: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ id: string; url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** With the scope, since copies of the site may share a host. */
const PREFIX = `importances ${scope} `;
const CACHE = PREFIX + BUILD.version;
/** The tabs known to run this version. */
const upToDate = new Set<string>();

async function precache(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const file of BUILD.files) {
    const url = scope + file;
    // An asset's name holds its hash, so any copy of it will do.
    const hashed = file.startsWith("assets/");
    const kept = hashed ? await caches.match(url) : undefined;
    const response = kept ?? (await fetch(url, { cache: hashed ? "default" : "no-cache", priority: "low" }));
    if (!response.ok) throw new Error(`${url} gave status ${response.status}.`);
    // A copy, because a page cannot be answered with a response that was redirected.
    await cache.put(url, new Response(response.body, response));
  }
  await self.skipWaiting();
}

async function findKept(path: string): Promise<Response | undefined> {
  // Some hosts drop ".html" from addresses.
  const file = [path, `${path}index.html`, `${path}.html`].find((name) => BUILD.files.includes(name));
  if (file) return caches.match(scope + file, { cacheName: CACHE });
  // A tab that was opened before an update still asks for the assets of its own version.
  if (path.startsWith("assets/")) return caches.match(scope + path);
  return undefined;
}

async function answer(request: Request): Promise<Response> {
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  const kept = await findKept(path);
  return kept ?? fetch(request);
}

/** Deletes other versions, unless a tab may still need one. */
async function deleteOldVersions(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.some(({ id, url }) => url.startsWith(scope) && !upToDate.has(id))) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  if (self.registration.installing || self.registration.waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(precache()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(deleteOldVersions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  if (request.mode === "navigate") upToDate.add(event.resultingClientId);
  event.respondWith(answer(request));
});

export {};
