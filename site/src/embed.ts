import "importances/elements";

// The snippets name this copy of the site, wherever it is served.
const home = new URL(".", location.href).href;
for (const snippet of document.querySelectorAll("pre code")) {
  snippet.textContent = snippet.textContent.replaceAll("…/", home);
}
