// Makes a page under docs/ of each Markdown file of the manual. The README is their index.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const PROJECT = join(import.meta.dirname, "../..");
const PAGES_FOLDER = join(PROJECT, "site/docs");

/** The source of each page, by the path that the page would have if it were a file. */
const SOURCES = new Map([
  [join(PAGES_FOLDER, "index.html"), join(PROJECT, "README.md")],
  ...readdirSync(join(PROJECT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => /** @type {const} */ ([join(PAGES_FOLDER, pageName(name)), join(PROJECT, "docs", name)])),
]);

export const MANUAL_PAGES = [...SOURCES.keys()];

/**
 * @param {string} link to a Markdown file, perhaps with an anchor
 * @returns {string}
 */
function pageName(link) {
  return basename(link).replace("README.md", "index.md").replace(".md", ".html");
}

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === "link" && /^[^:]+\.md(#|$)/.test(token.href)) token.href = pageName(token.href);
    if (token.type === "image") token.href = `../../docs/${basename(token.href)}`;
  },
});

/**
 * @param {string} source the path of a Markdown file
 * @returns {string}
 */
function manualPage(source) {
  const body = markdown
    .parse(readFileSync(source, "utf8"), { async: false })
    // A wide table scrolls by itself, also from the keyboard.
    .replaceAll("<table>", '<div class="scrolls" tabindex="0" role="group" aria-label="Table"><table>')
    .replaceAll("</table>", "</table></div>");
  const heading = /<h1[^>]*>(.*)<\/h1>/.exec(body)?.[1]?.replace(/<[^>]*>/g, "");
  if (!heading) throw new Error(`${source} has no heading.`);
  return `<title>${heading} · Importances docs</title>\n<article class="prose manual">${body}</article>`;
}

/** @returns {import("vite").Plugin} */
export function manual() {
  return {
    name: "manual",
    enforce: "pre",
    resolveId: (id) => (SOURCES.has(id) ? id : null),
    load(id) {
      const source = SOURCES.get(id);
      return source ? manualPage(source) : null;
    },
  };
}
