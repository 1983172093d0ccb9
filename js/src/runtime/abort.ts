import { ImportancesError } from "../error.js";

export function cancelled(signal: AbortSignal): ImportancesError {
  return new ImportancesError("cancelled", "The work was cancelled.", { cause: signal.reason });
}

/** Rejects as soon as the signal aborts, whatever the work does. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise<T>((resolve, reject) => {
    const abort = (): void => reject(cancelled(signal));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
