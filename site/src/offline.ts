// Fetches the engine early, and installs the service worker once its downloads would hold nothing up.

/** The longest wait for a quiet moment. It is a judgement: a page that stays busy should still get its offline copy. */
const MAX_WAIT_SECONDS = 60;

let isDownloadingEngine = false;

/** A <link rel="preload"> would be simpler, but WebKit does not give its download to `fetch`, and makes a second. */
async function startEngine(): Promise<void> {
  if (!document.querySelector("importances-explorer, importances-chart, importances-lesson")) return;
  isDownloadingEngine = true;
  try {
    const { metrics } = await import("importances");
    await metrics();
  } catch {
    // The element tries again, and says what is wrong.
  }
  isDownloadingEngine = false;
}

function isAnalysing(): boolean {
  const explorer = document.querySelector("importances-explorer");
  return Boolean(explorer?.shadowRoot?.querySelector("progress"));
}

async function quietMoment(): Promise<void> {
  for (let seconds = 0; seconds < MAX_WAIT_SECONDS; seconds++) {
    await new Promise((resume) => setTimeout(resume, 1000));
    if (!isDownloadingEngine && !isAnalysing()) return;
  }
}

async function install(): Promise<void> {
  const workers = navigator.serviceWorker;
  const home = document.querySelector<HTMLAnchorElement>("a.brand");
  // There are no service workers over plain HTTP, nor in some private windows.
  if (!workers || !home) return;
  // Any message has the service worker delete the versions that no tab needs.
  workers.controller?.postMessage("opened");
  await quietMoment();
  const registration = await workers.register(new URL("sw.js", home.href));
  if (registration.active && navigator.onLine) await registration.update();
}

void startEngine();
install().catch((error: unknown) => console.info("The offline copy was not updated.", error));
