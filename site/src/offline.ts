// Installs the service worker, once its downloads would hold nothing up.

const pause = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

function busy(): boolean {
  const engine = document.querySelector<HTMLLinkElement>("link[rel=preload][as=fetch]");
  const downloading = engine && performance.getEntriesByName(engine.href).length === 0;
  return Boolean(downloading || document.querySelector("importances-explorer")?.shadowRoot?.querySelector("progress"));
}

async function install(): Promise<void> {
  const workers = navigator.serviceWorker;
  const home = document.querySelector<HTMLAnchorElement>("a.brand");
  // There are no service workers over plain HTTP, nor in some private windows.
  if (!workers || !home) return;
  workers.controller?.postMessage("opened");
  for (let seconds = 0; seconds < 60; seconds++) {
    await pause(1000);
    if (!busy()) break;
  }
  const registration = await workers.register(new URL("sw.js", home.href));
  if (registration.active && navigator.onLine) await registration.update();
}

install().catch((error: unknown) => console.info("The offline copy was not updated.", error));
