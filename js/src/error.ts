/** Every failure of this package. Programs match on `code`; `message` says what to do, and may be reworded. */
export class ImportancesError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.name = code === "cancelled" ? "AbortError" : "ImportancesError";
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function cancelled(signal: AbortSignal): ImportancesError {
  return new ImportancesError("cancelled", "The work was cancelled.", { cause: signal.reason });
}
