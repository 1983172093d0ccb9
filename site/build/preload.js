// Starts the downloads that a page's elements would otherwise ask for one after another.

import { posix } from "node:path";

/** The package's chunks that every element needs, and those that the explorer does. */
const ELEMENT_CHUNKS = /browser-(define|src)-/;
const EXPLORER_CHUNKS = /browser-(define|src|workspace|controls)-/;

/**
 * @param {string} html
 * @param {string} path of the page, starting with a slash
 * @param {string[]} files of the site, from its root
 * @returns {import("vite").HtmlTagDescriptor[]}
 */
function preloadLinks(html, path, files) {
  const wasm = files.find((file) => file.endsWith(".wasm"));
  if (!wasm || !html.includes("<importances-")) return [];

  /** @param {string} file */
  const href = (file) => posix.relative(posix.dirname(path), `/${file}`);
  const needed = html.includes("<importances-explorer") ? EXPLORER_CHUNKS : ELEMENT_CHUNKS;
  const scripts = files.filter((file) => needed.test(file));
  const links = [
    ...scripts.map((file) => ({ rel: "modulepreload", crossorigin: true, href: href(file) })),
    { rel: "preload", as: "fetch", crossorigin: true, href: href(wasm) },
  ];
  return links.map((attrs) => ({ tag: "link", attrs, injectTo: "head" }));
}

/** @returns {import("vite").Plugin} */
export function preload() {
  return {
    name: "preload",
    transformIndexHtml: {
      order: "post",
      handler: (html, { path, bundle = {} }) => preloadLinks(html, path, Object.keys(bundle)),
    },
  };
}
