// Starts the self-contained page, whose files are blocks of gzip in base64.

import { configure } from "importances";

function unpack(id: string): Response {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

configure({ wasm: await unpack("engine").arrayBuffer() });
// Only now, so that no file can be chosen before the engine is there.
const { offerSamples } = await import("./explorer.js");
offerSamples((path) => unpack(path).blob());
