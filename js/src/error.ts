/** Every failure of this package. Programs match on `code`; `message` says what to do, and may be reworded. */
export class ImportancesError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    // Code that handles an aborted fetch looks for this name, and so handles a cancelled call too.
    this.name = code === "cancelled" ? "AbortError" : "ImportancesError";
  }
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
