// Starts the downloads that a page's elements would otherwise ask for one after another.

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
        const near = (/** @type {string} */ name) => posix.relative(posix.dirname(path), `/${name}`);
        const parts = html.includes("<importances-explorer")
          ? /browser-(define|src|workspace|controls)-/
          : /browser-(define|src)-/;
        return [
          ...Object.keys(bundle)
            .filter((name) => parts.test(name))
            .map((name) => ({ rel: "modulepreload", crossorigin: true, href: near(name) })),
          { rel: "preload", as: "fetch", crossorigin: true, href: near(wasm) },
        ].map((attrs) => ({ tag: "link", attrs, injectTo: /** @type {const} */ ("head") }));
      },
    },
  };
}
