// Makes a page of every .html file under site/, at any depth.

import { readdirSync } from "node:fs";
import { posix, sep } from "node:path";
import { CHART_FRAME_POLICY, SITE_POLICY } from "./policy.js";
import { frameDocument, siteDocument } from "./shell.js";
import { SINGLE_FILE } from "./single.js";

/** The header's links. One that ends in a slash stands for its whole folder. */
const NAV = [
  { words: "Analyse", path: "" },
  { words: "Learn", path: "learn/" },
  { words: "Embed", path: "embed.html" },
  { words: "Docs", path: "docs/" },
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
 * The value of aria-current for a link: "page" on the page itself, and "true" elsewhere in its folder.
 * @param {string} link
 * @param {string} here
 * @returns {string}
 */
function currentState(link, here) {
  if (here === link) return "page";
  const inFolder = link.endsWith("/") && here.startsWith(link);
  return String(inFolder);
}

/**
 * @param {string} html
 * @param {string} path of the page, starting with a slash
 * @returns {string} a whole document
 */
function applyLayout(html, path) {
  if (path === "/frame/chart.html") return frameDocument(html, CHART_FRAME_POLICY);
  if (path.startsWith("/frame/")) return frameDocument(html, SITE_POLICY);

  // Links are relative, so that the site works in any folder of its host.
  const home = `${posix.relative(posix.dirname(path), "/") || "."}/`;
  const here = path.slice(1).replace(/(^|\/)index\.html$/, "$1");
  const links = NAV.map(
    (link) => `<a href="${home}${link.path}" aria-current="${currentState(link.path, here)}">${link.words}</a>`,
  );
  return siteDocument(html, {
    policy: SITE_POLICY,
    icon: "/src/icon.svg",
    home,
    head: `<link rel="stylesheet" href="/src/site.css">\n<script type="module" src="/src/offline.ts"></script>`,
    nav: `<nav aria-label="Site">${links.join("")}</nav>`,
    footer: `<p>No uploads, no cookies, no analytics. <a href="${home}privacy.html">Check for yourself</a>.</p>
<p><a href="${home}${SINGLE_FILE}" download>Download as one file</a> · MIT licence ·
<a href="${home}dist/LICENSES.txt">Notices</a></p>`,
  });
}

/** @returns {import("vite").Plugin} */
export function layout() {
  return {
    name: "layout",
    transformIndexHtml: { order: "pre", handler: (html, { path }) => applyLayout(html, path) },
  };
}
