// Makes a page of every .html file under site/, at any depth.

import { readdirSync } from "node:fs";
import { posix, sep } from "node:path";
import { CHART_FRAME_POLICY, SITE_POLICY } from "./policy.js";
import { bare, wrap } from "./shell.js";
import { SINGLE_FILE } from "./single.js";

/** The header's links. One that ends in a slash stands for its whole folder. */
const NAV = [
  { words: "Analyse", path: "" },
  { words: "Learn", path: "learn/" },
  { words: "Embed", path: "embed.html" },
  { words: "Privacy", path: "privacy.html" },
];

/**
 * @param {string} root
 * @returns {string[]} paths from the root
 */
export function pages(root) {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path.endsWith(".html") && !path.startsWith("dist/"));
}

/**
 * @param {string} html
 * @param {string} path of the page, starting with a slash
 * @returns {string}
 */
function dress(html, path) {
  if (path.startsWith("/frame/")) return bare(html, path === "/frame/chart.html" ? CHART_FRAME_POLICY : SITE_POLICY);
  const home = `${posix.relative(posix.dirname(path), "/") || "."}/`;
  const here = path.slice(1).replace(/(^|\/)index\.html$/, "$1");
  const links = NAV.map(({ words, path }) => {
    const inside = path.endsWith("/") && here.startsWith(path);
    const current = here === path ? "page" : String(inside);
    return `<a href="${home}${path}" aria-current="${current}">${words}</a>`;
  });
  return wrap(html, {
    policy: SITE_POLICY,
    icon: "/src/icon.svg",
    home,
    head: `<link rel="stylesheet" href="/src/site.css">\n<script type="module" src="/src/offline.ts"></script>`,
    nav: `<nav aria-label="Site">${links.join("")}</nav>`,
    footer: `<p>No uploads, no cookies, no analytics. <a href="${home}privacy.html">Check for yourself</a>.</p>
<p><a href="${home}${SINGLE_FILE}" download>Download as one file</a> · MIT licence</p>`,
  });
}

/** @returns {import("vite").Plugin} */
export function layout() {
  return { name: "layout", transformIndexHtml: { order: "pre", handler: (html, { path }) => dress(html, path) } };
}
