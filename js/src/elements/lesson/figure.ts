import { html, nothing, type TemplateResult } from "lit";
import type { Dot } from "../../charts/scatter.js";
import { ImportancesError, messageOf } from "../../error.js";
import { type Content, errorMessage, type Host, type View } from "../content.js";
import { PointEditor } from "./point-editor.js";

/** The codes of the engine's own failures begin with one of these. */
const FAULT_PREFIXES = ["engine", "worker", "internal"];

/** A reader may well draw something that has no score. That is worth a remark, but it is no fault. */
function isFault(error: unknown): boolean {
  if (!(error instanceof ImportancesError)) return true;
  return FAULT_PREFIXES.some((prefix) => error.code.startsWith(prefix));
}

export interface FigureHost extends Host {
  /** Starts the figure afresh. */
  reset(): void;
}

/** A figure draws its own state at once, and its numbers as soon as the engine has them. */
export abstract class Figure<Result> implements Content {
  protected readonly host: FigureHost;
  /** The last result, which may lag behind the state. */
  protected result: Result | undefined;
  #failure: { message: string; isFault: boolean } | undefined;
  #outdated = false;
  #computing = false;

  constructor(host: FigureHost) {
    this.host = host;
  }

  protected abstract compute(): Promise<Result>;
  protected abstract view(): TemplateResult;

  /** Call after any change. While one computation runs, only the latest change waits for the next. */
  recompute(): void {
    this.#outdated = true;
    this.host.requestUpdate();
    if (!this.#computing) void this.#computeUntilCurrent();
  }

  render(): TemplateResult {
    return html`<div class="stack tight" aria-busy=${this.#computing}>
      <div class="reset"><button class="quiet" @click=${() => this.host.reset()}>Reset</button></div>
      ${this.view()}
      ${this.#failureView()}
    </div>`;
  }

  dispose(): void {
    this.#outdated = false;
  }

  /** Makes a control's handler, which changes the state and then recomputes. */
  protected handler<Value>(change: (value: Value) => void): (value: Value) => void {
    return (value) => {
      change(value);
      this.recompute();
    };
  }

  /** Moving a point changes the numbers, and picking one only the picture. */
  protected pointEditor(dots: Dot[], pickedIndex?: number): PointEditor {
    const listener = { edited: () => this.recompute(), picked: () => this.host.requestUpdate() };
    return new PointEditor(listener, dots, pickedIndex);
  }

  async #computeUntilCurrent(): Promise<void> {
    this.#computing = true;
    while (this.#outdated) {
      this.#outdated = false;
      try {
        this.result = await this.compute();
        this.#failure = undefined;
        this.host.emit("result", this.result);
      } catch (error) {
        this.result = undefined;
        this.#failure = { message: messageOf(error), isFault: isFault(error) };
        if (this.#failure.isFault) this.host.emit("error", error);
      }
      this.host.requestUpdate();
    }
    this.#computing = false;
  }

  #failureView(): View {
    const failure = this.#failure;
    if (!failure) return nothing;
    if (failure.isFault) return errorMessage(failure.message);
    return html`<p class="muted" role="status" part="error">${failure.message}</p>`;
  }
}
