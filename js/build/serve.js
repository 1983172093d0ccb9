// A static server on the loopback address, for tests and benchmarks.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".csv": "text/csv",
};

/**
 * @typedef {{ body: string | Buffer, headers?: Record<string, string> }} Page
 * @typedef {{ url: string, requests: string[], close(): void }} Server
 */

/**
 * @param {Record<string, string | Page>} routes a folder for each URL prefix, or a page for each exact path
 * @param {Record<string, string>} headers for every response
 * @returns {Promise<Server>}
 */
export async function serve(routes, headers = {}) {
  /** @type {string[]} */
  const requests = [];

  /**
   * @param {string} path
   * @returns {Promise<Page | undefined>}
   */
  async function find(path) {
    const exact = routes[path];
    if (typeof exact === "object") return exact;
    // Of the folders whose prefix fits, the one listed last wins.
    const prefix = Object.keys(routes).findLast((key) => typeof routes[key] === "string" && path.startsWith(key));
    if (prefix === undefined) return undefined;
    // Normalised from the root, a path cannot climb out of its folder.
    const file = normalize(`/${path.slice(prefix.length)}`).replace(/\/$/, "/index.html");
    try {
      return { body: await readFile(join(String(routes[prefix]), file)) };
    } catch {
      return undefined;
    }
  }

  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const path = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
    const page = await find(path);
    const type = TYPES[extname(path) || ".html"] ?? "application/octet-stream";
    response.writeHead(page ? 200 : 404, { "content-type": type, ...headers, ...page?.headers });
    response.end(page?.body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, requests, close: () => void server.close().closeAllConnections() };
}
