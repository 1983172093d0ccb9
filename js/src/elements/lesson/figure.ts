import { html, nothing, type TemplateResult } from "lit";
import { ImportancesError, messageOf } from "../../error.js";
import { type Options, type Report, rank, type Source } from "../../index.js";
import { once } from "../../runtime/session.js";
import type { Content, Shell } from "../lazy.js";

/** A figure draws its own state at once, and its numbers as soon as the engine has them. */
export abstract class Figure<Result> implements Content {
  protected result: Result | undefined;
  protected readonly shell: Shell;
  #problem: { message: string; fault: boolean } | undefined;
  #wanted = false;
  #working = false;

  constructor(shell: Shell) {
    this.shell = shell;
  }

  protected abstract compute(): Promise<Result>;
  protected abstract view(): TemplateResult;

  start(): this {
    this.changed();
    return this;
  }

  /** Call after any change. While one computation runs, only the latest change waits for the next. */
  readonly changed = (): void => {
    this.#wanted = true;
    this.shell.requestUpdate();
    if (!this.#working) void this.#work();
  };

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#wanted) {
      this.#wanted = false;
      try {
        this.result = await this.compute();
        this.#problem = undefined;
        this.shell.emit("result", this.result);
      } catch (error) {
        // A reader may well draw something that has no score. Only the engine's own failures are faults.
        const fault = !(error instanceof ImportancesError) || /^(engine|worker|internal)/.test(error.code);
        [this.result, this.#problem] = [undefined, { message: messageOf(error), fault }];
        if (fault) this.shell.emit("error", error);
      }
      this.shell.requestUpdate();
    }
    this.#working = false;
  }

  /** Makes a handler that changes the state. */
  protected act<Arguments extends unknown[]>(change: (...given: Arguments) => unknown): (...given: Arguments) => void {
    return (...given) => {
      change(...given);
      this.changed();
    };
  }

  render(): TemplateResult {
    const problem = this.#problem;
    return html`<div class="stack tight" aria-busy=${this.#working}>${this.view()}
      ${problem ? html`<p class=${problem.fault ? "problem" : "muted"} role=${problem.fault ? "alert" : "status"} part="error">${problem.message}</p>` : nothing}</div>`;
  }

  dispose(): void {
    this.#wanted = false;
  }
}

/** Asks the engine for one of the calculations in core/lesson. */
export function work<T>(
  operation: "count" | "diverge" | "trace" | "weigh",
  numbers: number[][],
  options: Options = {},
): Promise<T> {
  return once<T>(operation, { numbers, options });
}

/** Ranks a figure's columns, none of which is to be set aside. */
export function rankAll(columns: Record<string, unknown[]>, options: Options & { target: string }): Promise<Report> {
  return rank(columns as Source, { include: Object.keys(columns), workers: 1, ...options });
}

export function scoreOf(report: Report | undefined, name: string, metric: string): number | undefined {
  return report?.features.find((feature) => feature.name === name)?.scores[metric] ?? undefined;
}

/** The same numbers between 0 and 1 for every reader. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((again ^ (again >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function times<T>(n: number, make: (i: number) => T): T[] {
  return Array.from({ length: n }, (_, i) => make(i));
}
