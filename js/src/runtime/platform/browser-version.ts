// A deploy may replace the package's files while a page is open, or while a cache holds some of the old ones.

import { ImportancesError } from "../../error.js";

/** Set by js/build/package.js: the stamp of the wasm that these scripts were built with. */
declare const ENGINE_VERSION: string;

type Parts = Record<string, () => Promise<unknown>>;

/** The scripts that a page names. All others have a hash in their names. */
const ENTRIES = ["elements.js", "index.js"];

export function defaultWasmUrl(): URL {
  // Bundlers know this very form of URL, and copy the file that it names.
  return new URL("./importances.wasm", import.meta.url);
}

/** Replaces a file in the browser's cache, which a reload of the page would not do. */
export async function refreshCached(url: string | URL): Promise<void> {
  try {
    await (await fetch(url, { cache: "reload" })).arrayBuffer();
  } catch {
    // The caller reports the failure that led here.
  }
}

async function refreshEntries(): Promise<void> {
  await Promise.all(ENTRIES.map((name) => refreshCached(new URL(name, defaultWasmUrl()))));
}

/** Loads a part from the build that is on the server now. js/build/lazy-parts.js calls it when an import fails. */
export async function latestPart(name: string, cause: unknown): Promise<unknown> {
  // The query gets past every cache.
  const parts: Parts = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ new URL(`parts.js?at=${Date.now()}`, defaultWasmUrl()).href
  ).then(
    (module) => module.default,
    () => Promise.reject(cause),
  );
  await refreshEntries();
  const load = parts[name];
  if (load) return load();
  throw new ImportancesError("engine-missing", "Importances was updated on the server. Load the page again.", {
    cause,
  });
}

function isOwnEngine(module: WebAssembly.Module): boolean {
  const [stamp] = WebAssembly.Module.customSections(module, "version");
  return new TextDecoder().decode(stamp) === ENGINE_VERSION;
}

/** Compiles the engine that these scripts were built with, and no other. */
export async function ownEngine(
  wasm: string | URL | BufferSource,
  compile: (wasm: string | URL | BufferSource) => Promise<WebAssembly.Module>,
): Promise<WebAssembly.Module> {
  const module = await compile(wasm);
  if (isOwnEngine(module)) return module;
  if (typeof wasm === "string" || wasm instanceof URL) {
    // Either the wasm came from a cache, or the scripts did.
    const uncached = new URL(wasm, globalThis.document?.baseURI ?? location.href);
    uncached.searchParams.set("version", ENGINE_VERSION);
    const latest = await compile(uncached);
    if (isOwnEngine(latest)) return latest;
    await refreshEntries();
  }
  const advice = "Load the page again. If that does not help, serve importances.wasm and the scripts from one build.";
  throw new ImportancesError("engine-missing", `The engine is from another version than this page's script. ${advice}`);
}
