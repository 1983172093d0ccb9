import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { messageOf } from "../error.js";

/** What a loaded element may ask of its shell. */
export interface Shell {
  readonly width: number;
  requestUpdate(): void;
  emit(type: string, detail: unknown): void;
}

/** The part of an element that is fetched when needed. */
export interface Content {
  render(): TemplateResult | typeof nothing;
  /** Called after each render. */
  rendered?(): void;
  /** Ends its work and frees its workers. */
  dispose(): void;
}

/** An element that fetches and starts its content when it nears the viewport, and ends it when removed. */
export abstract class Lazy extends LitElement implements Shell {
  /** In pixels, for charts to choose how much text fits. */
  width = 640;

  #content: Content | undefined;
  #problem = "";
  #near = false;
  /** Counts the loads, so that only the last one is kept. */
  #turn = 0;

  readonly #watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.#watcher.disconnect();
      this.#near = true;
      void this.#load();
    },
    { rootMargin: "300px" },
  );

  readonly #sizes = new ResizeObserver(([entry]) => {
    const width = Math.round(entry?.contentRect.width ?? 0);
    if (width === 0 || width === this.width) return;
    this.width = width;
    requestAnimationFrame(() => this.requestUpdate());
  });

  constructor() {
    super();
    // Docs themes bind single keys, and cannot see that one was meant for a field inside a shadow root.
    for (const type of ["keydown", "keypress", "keyup"])
      this.addEventListener(type, (event) => event.stopPropagation());
  }

  emit(type: string, detail: unknown): void {
    // An error that bubbled to the window would pass for an uncaught one.
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
  }

  protected abstract load(): Promise<() => Content>;

  /** The height to hold while there is nothing to show, as CSS. */
  protected abstract reserved(): string;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#watcher.observe(this);
    this.#sizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watcher.disconnect();
    this.#sizes.disconnect();
    this.#near = false;
    this.#drop();
  }

  /** A change to any property starts the content afresh. */
  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size > 0) this.restart();
  }

  protected restart(): void {
    if (this.#near) void this.#load();
  }

  /** What shows while the content has nothing yet. */
  protected waiting(): TemplateResult | typeof nothing {
    return nothing;
  }

  protected override updated(): void {
    this.#content?.rendered?.();
  }

  #drop(): void {
    this.#turn++;
    this.#content?.dispose();
    this.#content = undefined;
    this.#problem = "";
  }

  async #load(): Promise<void> {
    this.#drop();
    const turn = this.#turn;
    try {
      const start = await this.load();
      if (turn === this.#turn) this.#content = start();
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#problem = messageOf(error);
      this.emit("error", error);
    }
    this.requestUpdate();
  }

  override render(): TemplateResult {
    const problem = this.#problem ? html`<p class="problem" role="alert" part="error">${this.#problem}</p>` : nothing;
    const shown = this.#content?.render() ?? problem;
    return html`<div class="root" part="root" .style=${`min-height: ${this.reserved()}`}>${shown === nothing ? this.waiting() : shown}</div>`;
  }

  /** Adds the styles that came with the content. */
  protected adopt(sheet: CSSStyleSheet | undefined): void {
    const root = this.renderRoot as ShadowRoot;
    if (sheet && !root.adoptedStyleSheets.includes(sheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}
