// Starts the engine's download while the visitor is still choosing a file.

import { posix } from "node:path";

/** @returns {import("vite").Plugin} */
export function preload() {
  return {
    name: "preload",
    transformIndexHtml: {
      order: "post",
      handler(html, { path, bundle = {} }) {
        const wasm = Object.keys(bundle).find((name) => name.endsWith(".wasm"));
        if (!wasm || !html.includes("<importances-")) return [];
        const href = posix.relative(posix.dirname(path), `/${wasm}`);
        return [{ tag: "link", attrs: { rel: "preload", as: "fetch", crossorigin: true, href }, injectTo: "head" }];
      },
    },
  };
}
