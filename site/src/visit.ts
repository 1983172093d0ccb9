// An analysis lives only in its page's memory. So while one is open, the site's other pages show in a frame over it,
// and the page is never unloaded. The address names the page after "#/", which makes Back and Forward work.

/** The paths of the pages that can be visited. Nothing else in an address is ever framed. */
const PAGE_PATH = /^((learn|docs)\/([\w-]+\.html)?|embed\.html|privacy\.html)(#[\w-]*)?$/;
const PREFIX = "#/";

const home = new URL(".", location.href).href;
const ownTitle = document.title;
let frame: HTMLIFrameElement | undefined;
/** What had the focus before the visit. */
let opener: HTMLElement | null = null;

/** The link of a click that would replace the page. */
function followedLink(event: MouseEvent): HTMLAnchorElement | undefined {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return undefined;
  // A framed page has classes of its own, so instanceof would not do.
  const link = event.composedPath().find((node) => (node as Element).localName === "a") as HTMLAnchorElement;
  if (!link?.href || link.target || link.hasAttribute("download")) return undefined;
  return link.getAttribute("href")?.startsWith("#") ? undefined : link;
}

function onClick(event: MouseEvent): void {
  const link = followedLink(event);
  if (!link) return;
  const path = link.href.startsWith(home) ? link.href.slice(home.length) : link.href;
  event.preventDefault();
  if (path !== "" && !PAGE_PATH.test(path)) {
    window.open(link.href, "_blank", "noopener");
    return;
  }
  const hash = path === "" ? "" : PREFIX + path;
  if (hash === location.hash) return;
  history.pushState(null, "", location.pathname + location.search + hash);
  showAddressedPage();
}

function framed(path: string): HTMLIFrameElement {
  const made = Object.assign(document.createElement("iframe"), { className: "visit", title: "Page", src: home + path });
  made.addEventListener("load", () => {
    const page = made.contentDocument;
    if (!page) return;
    page.addEventListener("click", onClick);
    made.title = page.title;
    document.title = page.title;
    made.focus();
  });
  return made;
}

function showAddressedPage(): void {
  const path = location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : "";
  const isVisit = PAGE_PATH.test(path);
  if (!frame && !isVisit) return;
  if (!frame) opener = document.activeElement as HTMLElement | null;
  // Each page gets a new frame, since a change of address within one would add to the history.
  frame?.remove();
  for (const part of Array.from(document.body.children)) part.toggleAttribute("inert", isVisit);
  frame = isVisit ? document.body.appendChild(framed(path)) : undefined;
  if (isVisit) return;
  document.title = ownTitle;
  opener?.focus({ preventScroll: true });
}

export function keepAnalysisWhileBrowsing(): void {
  document.addEventListener("click", (event) => {
    if (document.querySelector("importances-explorer[loaded]")) onClick(event);
  });
  window.addEventListener("popstate", showAddressedPage);
  showAddressedPage();
}
