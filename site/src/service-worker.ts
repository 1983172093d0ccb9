// Keeps the build's own files, and nothing else, so that the site works offline.

/** Put above this script by build/offline.js. `files` has the SHA-256 of each file, in base64. */
declare const BUILD: { version: string; files: Record<string, string> };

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

async function hasHash(response: Response, hash: string): Promise<boolean> {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return response.ok && btoa(String.fromCharCode(...new Uint8Array(digest))) === hash;
}

/**
 * Takes the nearest copy that is the very file of this build. A status proves nothing: a host may be in the middle
 * of an upload, or answer for a missing file with its first page.
 */
async function trueCopy(url: string, hash: string): Promise<Response> {
  const sources = [
    () => caches.match(url),
    () => fetch(url, { priority: "low" }),
    () => fetch(url, { priority: "low", cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (response && (await hasHash(response, hash))) return response;
  }
  throw new Error(`${url} is not the file of this build.`);
}

/** If this fails, the version before stays in use, and the next visit tries again. */
async function precache(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const [file, hash] of Object.entries(BUILD.files)) {
    const response = await trueCopy(scope + file, hash);
    // A copy, because a page cannot be answered with a response that was redirected.
    await cache.put(scope + file, new Response(response.body, response));
  }
  await self.skipWaiting();
}

const isListed = (file: string): boolean => Object.hasOwn(BUILD.files, file);

async function findKept(path: string): Promise<Response | undefined> {
  // Some hosts drop ".html" from addresses.
  const file = [path, `${path}index.html`, `${path}.html`].find(isListed);
  if (file) return caches.match(scope + file, { cacheName: CACHE });
  // A tab that was opened before an update still asks for the assets of its own version.
  if (path.startsWith("assets/")) return caches.match(scope + path);
  return undefined;
}

async function answer(request: Request): Promise<Response> {
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  // A folder's page needs the slash, since its links are relative.
  if (isListed(`${path}/index.html`)) return Response.redirect(`${scope}${path}/${new URL(request.url).search}`);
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
