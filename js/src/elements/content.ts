// An element is in two parts: a small host that is defined at once, and content that is fetched when it is needed.
// Each knows the other only by these interfaces.

import { html, type nothing, type TemplateResult } from "lit";
import type { Space } from "../charts/space.js";

/** Something to render, or Lit's mark for nothing. */
export type View = TemplateResult | typeof nothing;

/** What content may ask of its element. */
export interface Host {
  /** The element's width and font, for its charts. */
  readonly space: Space;
  requestUpdate(): void;
  emit(type: "result" | "error", detail: unknown): void;
}

export interface Content {
  render(): View;
  /** Called after each render. */
  rendered?(): void;
  /** Repeats what failed. Content without this is started afresh, and loses what it holds. */
  tryAgain?(): void;
  /** Ends its work and frees its workers. */
  dispose(): void;
}

export function errorMessage(message: string): TemplateResult {
  return html`<p class="problem" role="alert" part="error">${message}</p>`;
}
