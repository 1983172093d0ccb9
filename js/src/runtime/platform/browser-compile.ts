// Downloads and compiles the engine in a browser, and says what to change on a host where that fails.

import { ImportancesError, messageOf } from "../../error.js";
import { BrokenDownload, download } from "../download.js";

const WASM_TYPE = "application/wasm";

export async function compileInBrowser(wasm: string | URL | BufferSource): Promise<WebAssembly.Module> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm).catch(refuse);
  try {
    return await download(wasm, async (response) => WebAssembly.compileStreaming(asWasm(response, wasm)).catch(refuse));
  } catch (cause) {
    if (cause instanceof ImportancesError) throw cause;
    const ending =
      cause instanceof BrokenDownload
        ? `: ${cause.message}. Check the connection.`
        : ". Check the connection, and that the page's policy allows it in connect-src.";
    throw new ImportancesError("engine-missing", `The engine could not be fetched from ${wasm}${ending}`, { cause });
  }
}

function refuse(cause: unknown): never {
  throw new ImportancesError("engine-blocked", explainRefusal(messageOf(cause)), { cause });
}

function asWasm(response: Response, url: string | URL): Response {
  if (!response.ok) throw notFound(url, `status ${response.status}`);

  const type = response.headers.get("content-type") ?? "";
  // The server of a single-page app answers any unknown path with its page.
  if (type.startsWith("text/html")) throw notFound(url, "a web page");
  if (type === WASM_TYPE) return response;
  // Compiling while downloading insists on this type, which many servers do not send.
  return new Response(response.body, { headers: { "content-type": WASM_TYPE } });
}

function notFound(url: string | URL, sent: string): ImportancesError {
  const advice = "Serve importances.wasm there, or give its URL to configure({ wasm }).";
  return new ImportancesError("engine-missing", `The engine is not at ${url}: the server sent ${sent}. ${advice}`);
}

/** Only the browser's wording tells a block by the page's policy from any other failure to compile. */
function explainRefusal(browserMessage: string): string {
  if (/CSP|security|unsafe-eval/i.test(browserMessage)) {
    return "This page's content security policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src.";
  }
  const causes = "Its file may be incomplete, or this browser may lack WebAssembly SIMD.";
  return `The engine did not compile (${browserMessage}). ${causes}`;
}
