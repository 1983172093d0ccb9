import { ImportancesError, messageOf } from "../error.js";

/** Stops a call when one of the caller's own functions throws, so that the call rejects with that cause. */
export class CallbackGuard {
  readonly #controller = new AbortController();
  #failure: ImportancesError | undefined;

  /** Aborts when the caller's signal does, or when a guarded function fails. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Runs the call. The caller's signal is listened to only for as long as that takes. */
  async run<T>(callersSignal: AbortSignal | undefined, call: () => Promise<T>): Promise<T> {
    const forward = (): void => this.#controller.abort(callersSignal?.reason);
    if (callersSignal?.aborted) forward();
    callersSignal?.addEventListener("abort", forward);
    try {
      return await call();
    } catch (error) {
      throw this.#failure ?? error;
    } finally {
      callersSignal?.removeEventListener("abort", forward);
    }
  }

  guard<T>(name: string, callback: (value: T) => unknown): (value: T) => Promise<void> {
    return async (value) => {
      try {
        await callback(value);
      } catch (cause) {
        this.#failure ??= new ImportancesError("callback", `Your ${name} failed: ${messageOf(cause)}`, { cause });
        this.#controller.abort();
      }
    };
  }
}
