import { css, html, type TemplateResult } from "lit";
import { RANKING_ROW_HEIGHT } from "../../charts/sizes.js";
import type { ImportancesError } from "../../error.js";
import type { Options, Report, Source } from "../../index.js";
import type { Content } from "../content.js";
import { LazyElement } from "../lazy.js";
import { theme } from "../theme.js";
import type { ChartElement, Shown } from "../types.js";

/** The pixels held for the words above the bars, and below them. */
const CAPTION_HEIGHT = 52;
const FOOTNOTE_HEIGHT = 48;
/** The pixels held for one effect, and for the short list at its longest. */
const EFFECT_HEIGHT = 96;
const SHORT_LIST_HEIGHT = 240;
const DEFAULT_BARS = 8;
/** Room is held for every bar from the start, so a mistaken `top` must not make the page endless. */
const MOST_BARS = 200;

/** Text that is not JSON stays as it is, so that the chart can say what is wrong with it. */
function parseOptions(text: string | null): unknown {
  try {
    return JSON.parse(text || "{}");
  } catch {
    return text;
  }
}

/** The ranking, the short list or the effects of given data. */
export class Chart extends LazyElement implements ChartElement {
  static override properties = {
    src: {},
    target: {},
    show: {},
    metric: {},
    exclude: {},
    top: { type: Number },
    data: { attribute: false },
    options: { converter: parseOptions },
  };
  static override styles = [
    theme,
    css`
      .caption { height: ${CAPTION_HEIGHT}px; line-height: 1.3; overflow: hidden; }
      .caption > * { display: block; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
      .footnote { margin-top: 4px; line-height: 1.25; }
      .key { display: flex; flex-wrap: wrap; column-gap: 1.2em; }
      .key svg { display: inline-block; margin-right: 0.4em; }
      .effects li { padding-block: 0.4em; border-top: 1px solid var(--line); }
      .effect { display: flex; gap: 1em; align-items: center; line-height: 1.35; }
      .effect svg { flex: none; }
      figure { break-inside: avoid; }
    `,
  ];

  src = "";
  data: Source | null | undefined;
  target = "";
  show: Shown = "ranking";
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
    return `${CAPTION_HEIGHT + this.#bodyHeight() + FOOTNOTE_HEIGHT}px`;
  }

  #bodyHeight(): number {
    if (this.show === "short-list") return SHORT_LIST_HEIGHT;
    return this.barCount * (this.show === "effects" ? EFFECT_HEIGHT : RANKING_ROW_HEIGHT);
  }

  protected override mayPass(error: ImportancesError): boolean {
    const isFetched = Boolean(this.src) && !this.data;
    return super.mayPass(error) || (isFetched && error.code === "unreadable");
  }

  protected override placeholder(): TemplateResult {
    return html`<small role="status">Ranking…</small>`;
  }

  protected async load(): Promise<() => Content> {
    const { Drawing } = await import("./drawing.js");
    return () => new Drawing(this);
  }
}
