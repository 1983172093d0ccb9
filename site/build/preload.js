// Starts the downloads that a page's elements would otherwise ask for one after another.

import { posix } from "node:path";

/** The package's chunks that a page of figures can do without at first, and those that the explorer can. */
const LATER_FOR_FIGURES = /browser-(_formats|figures|drawing|workspace|controls)/;
const LATER_FOR_EXPLORER = /browser-(_formats|figures|drawing)/;

/**
 * @param {string} html
 * @param {string} path of the page, starting with a slash
 * @param {string[]} files of the site, from its root
 * @returns {import("vite").HtmlTagDescriptor[]}
 */
function preloadLinks(html, path, files) {
  if (!html.includes("<importances-")) return [];

  /** @param {string} file */
  const href = (file) => posix.relative(posix.dirname(path), `/${file}`);
  const later = html.includes("<importances-explorer") ? LATER_FOR_EXPLORER : LATER_FOR_FIGURES;
  const scripts = files.filter((file) => /browser-.*\.js$/.test(file) && !later.test(file));
  const links = scripts.map((file) => ({ rel: "modulepreload", crossorigin: true, href: href(file) }));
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
