import { css, html, type TemplateResult } from "lit";
import type { Options, Report, Source } from "../../index.js";
import { type Content, Lazy } from "../lazy.js";
import { theme } from "../theme.js";
import type { ChartElement } from "../types.js";

/** The pixels of one bar, and of the words above and below the bars. */
export const [ROW, HEAD, FOOT] = [26, 52, 48];

/** A ranking of given data, as bars. */
export class Chart extends Lazy implements ChartElement {
  static override properties = {
    src: {},
    target: {},
    metric: {},
    exclude: {},
    top: { type: Number },
    data: { attribute: false },
    options: { type: Object },
  };
  static override styles = [
    theme,
    css`
      .head { height: ${HEAD}px; line-height: 1.3; overflow: hidden; }
      .head > * { display: block; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
      .foot { margin-top: 4px; line-height: 1.25; }
    `,
  ];

  src = "";
  data: Source | undefined;
  target = "";
  metric = "importance";
  exclude = "";
  top = 8;
  options: Options = {};
  report: Report | undefined;

  readonly #text = new MutationObserver(() => this.restart());

  override connectedCallback(): void {
    super.connectedCallback();
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#text.disconnect();
  }

  get bars(): number {
    return this.top >= 1 ? Math.min(Math.floor(this.top), 200) : 8;
  }

  protected reserved(): string {
    return `${HEAD + ROW * this.bars + FOOT}px`;
  }

  protected override waiting(): TemplateResult {
    return html`<small role="status">Ranking…</small>`;
  }

  protected async load(): Promise<() => Content> {
    const { Drawing } = await import("./drawing.js");
    return () => new Drawing(this);
  }
}
