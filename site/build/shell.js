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
 * @param {[string, string]} around what goes before and after <main>
 * @returns {string}
 */
function whole(page, { policy, icon, head }, [before, after]) {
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
${before}
<main id="content" tabindex="-1">${page.slice(own.length)}</main>
${after}
</body>
</html>
`;
}

/**
 * @param {string} page head tags, then the content of <main>
 * @param {Shell} shell
 * @returns {string} a whole document
 */
export function wrap(page, shell) {
  const header = `<a class="skip" href="#content">Skip to the content</a>
<header class="masthead">
<a class="brand" href="${shell.home}"><img src="${shell.icon}" alt="" width="26" height="26">Importances</a>
${shell.nav}
</header>`;
  return whole(page, shell, [header, `<footer class="colophon">${shell.footer}</footer>`]);
}

/**
 * A document for an iframe, without the site around it.
 * @param {string} page
 * @param {string} policy
 * @returns {string}
 */
export function bare(page, policy) {
  return whole(page, { policy, icon: "/src/icon.svg", head: '<link rel="stylesheet" href="/src/frame.css">' }, [
    "",
    "",
  ]);
}
