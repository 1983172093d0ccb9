// A download that fails, and says how, when it breaks off or hangs. A browser would wait for minutes.

/** A judgement: a slow connection still sends something within this time, and a reader will not wait much longer. */
const SILENT_SECONDS = 30;

/** Its message completes a sentence about the file: "the download broke off". */
export class BrokenDownload extends Error {}

async function readToEnd(response: Response, onChunk: () => void): Promise<void> {
  const reader = response.body?.getReader();
  try {
    while (reader && !(await reader.read()).done) onChunk();
  } catch (cause) {
    throw new BrokenDownload("the download broke off", { cause });
  }
}

/** Fetches a URL, and gives the response to `use` while its body is still arriving. */
export async function download<T>(
  url: string | URL,
  use: (response: Response) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const controller = new AbortController();
  signal?.addEventListener("abort", () => controller.abort());
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = (): void => {
    clearTimeout(timer);
    const silence = new BrokenDownload(`nothing arrived for ${SILENT_SECONDS} seconds`);
    timer = setTimeout(() => controller.abort(silence), 1000 * SILENT_SECONDS);
  };

  restartTimer();
  try {
    const response = await fetch(url, { signal: controller.signal });
    restartTimer();
    // A copy is watched, since browsers keep compiled WebAssembly only for a response as it came.
    const arrival = readToEnd(response.clone(), restartTimer).finally(() => clearTimeout(timer));
    const result = use(response);
    // A broken download also fails its use, and is the better explanation.
    await Promise.allSettled([arrival, result]);
    await arrival;
    return await result;
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    clearTimeout(timer);
  }
}
