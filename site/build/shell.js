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
 * @param {Pick<Shell, "policy" | "icon" | "head">} shell
 * @param {string} before what goes before <main>
 * @param {string} after what goes after it
 * @returns {string}
 */
function htmlDocument(page, { policy, icon, head }, before = "", after = "") {
  const ownHead = HEAD.exec(page)?.[0] ?? "";
  if (!ownHead.includes("<title>")) throw new Error("A page must start with its <title>. The layout adds the rest.");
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
${ownHead}
</head>
<body>
${before}
<main id="content" tabindex="-1">${page.slice(ownHead.length)}</main>
${after}
</body>
</html>
`;
}

/**
 * A document with the site's header and footer.
 * @param {string} page head tags, then the content of <main>
 * @param {Shell} shell
 * @returns {string}
 */
export function siteDocument(page, shell) {
  const header = `<a class="skip" href="#content">Skip to the content</a>
<header class="masthead">
<a class="brand" href="${shell.home}"><img src="${shell.icon}" alt="" width="26" height="26">Importances</a>
${shell.nav}
</header>`;
  return htmlDocument(page, shell, header, `<footer class="colophon">${shell.footer}</footer>`);
}

/**
 * A document for an iframe, without the site around it.
 * @param {string} page
 * @param {string} policy
 * @returns {string}
 */
export function frameDocument(page, policy) {
  const head = '<link rel="stylesheet" href="/src/frame.css">';
  return htmlDocument(page, { policy, icon: "/src/icon.svg", head });
}
