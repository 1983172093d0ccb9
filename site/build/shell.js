// The markup that every page shares.

/**
 * @typedef {object} Shell
 * @property {string} policy
 * @property {string} icon its URL
 * @property {string} home the URL of the first page
 * @property {string} head more tags for the head
 * @property {string} nav the header's links
 * @property {string} footer
 */

/** The tags at the top of a page's file, which belong in the head. */
const HEAD = /^(?:\s*(?:<title>.*?<\/title>|<(?:meta|link)\b[^>]*>|<script\b[^>]*><\/script>))*/s;

/**
 * @param {string} page head tags, then the content of <main>
 * @param {Shell} shell
 * @returns {string} a whole document
 */
export function wrap(page, { policy, icon, home, head, nav, footer }) {
  const own = HEAD.exec(page)?.[0] ?? "";
  if (!own.includes("<title>")) throw new Error("A page must start with its <title>. The layout adds the rest.");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<link rel="icon" type="image/svg+xml" href="${icon}">
${head}
${own}
</head>
<body>
<a class="skip" href="#content">Skip to the content</a>
<header class="masthead">
<a class="brand" href="${home}"><img src="${icon}" alt="" width="26" height="26">Importances</a>
${nav}
</header>
<main id="content" tabindex="-1">${page.slice(own.length)}</main>
<footer class="colophon">${footer}</footer>
</body>
</html>
`;
}
