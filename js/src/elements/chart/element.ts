import { css, html, type TemplateResult } from "lit";
import { RANKING_ROW_HEIGHT } from "../../charts/sizes.js";
import type { Options, Report, Source } from "../../index.js";
import type { Content } from "../content.js";
import { LazyElement } from "../lazy.js";
import { theme } from "../theme.js";
import type { ChartElement } from "../types.js";

/** The pixels held for the words above the bars, and below them. */
const CAPTION_HEIGHT = 52;
const FOOTNOTE_HEIGHT = 48;
const DEFAULT_BARS = 8;
/** Room is held for every bar from the start, so a mistaken `top` must not make the page endless. */
const MOST_BARS = 200;

/** A ranking of given data, as bars. */
export class Chart extends LazyElement implements ChartElement {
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
      .caption { height: ${CAPTION_HEIGHT}px; line-height: 1.3; overflow: hidden; }
      .caption > * { display: block; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
      .footnote { margin-top: 4px; line-height: 1.25; }
    `,
  ];

  src = "";
  data: Source | undefined;
  target = "";
  metric = "importance";
  exclude = "";
  top = DEFAULT_BARS;
  options: Options = {};
  report: Report | undefined;

  /** The CSV may be the element's own text. */
  readonly #textObserver = new MutationObserver(() => this.restart());

  override connectedCallback(): void {
    super.connectedCallback();
    this.#textObserver.observe(this, { childList: true, characterData: true, subtree: true });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#textObserver.disconnect();
  }

  get barCount(): number {
    return this.top >= 1 ? Math.min(Math.floor(this.top), MOST_BARS) : DEFAULT_BARS;
  }

  protected reservedHeight(): string {
    return `${CAPTION_HEIGHT + RANKING_ROW_HEIGHT * this.barCount + FOOTNOTE_HEIGHT}px`;
  }

  protected override placeholder(): TemplateResult {
    return html`<small role="status">Ranking…</small>`;
  }

  protected async load(): Promise<() => Content> {
    const { Drawing } = await import("./drawing.js");
    return () => new Drawing(this);
  }
}
