// Requests and results cross between threads as JSON in UTF-8.

import type { Bytes } from "../formats/file.js";

export function encodeJson(request: object): Bytes {
  return new TextEncoder().encode(JSON.stringify(request, invalidAsText));
}

export function decodeJson<T>(data: Uint8Array | undefined): T {
  return JSON.parse(new TextDecoder().decode(data)) as T;
}

/** JSON would drop a function and turn NaN into null. As text, they reach the engine, which refuses them. */
function invalidAsText(_name: string, value: unknown): unknown {
  const notFinite = typeof value === "number" && !Number.isFinite(value);
  return notFinite || typeof value === "function" ? String(value) : value;
}
