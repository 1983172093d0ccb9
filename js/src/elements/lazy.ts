import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { Font } from "../charts/font.js";
import type { Space } from "../charts/space.js";
import { messageOf } from "../error.js";
import { type Content, errorMessage, type Host, type View } from "./content.js";

/** How near the viewport an element starts to load, so that it is often ready when the reader gets there. */
const LOAD_DISTANCE = "300px";
/** The width to draw for until the element has been measured, in pixels. */
const ASSUMED_WIDTH = 640;

/** An element that fetches and starts its content when it nears the viewport, and ends it when removed, not moved. */
export abstract class LazyElement extends LitElement implements Host {
  /** In pixels. */
  protected width = ASSUMED_WIDTH;

  /** Even 0 outlasts a move, which removes the element and puts it back at once. */
  protected readonly secondsKeptAfterRemoval: number = 0;

  #removalTimer: ReturnType<typeof setTimeout> | undefined;
  #content: Content | undefined;
  #loadError = "";
  #nearViewport = false;
  /** Counts the loads, so that only the last one is kept. */
  #loadNumber = 0;

  readonly #viewportObserver = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.#viewportObserver.disconnect();
      this.#nearViewport = true;
      void this.#startContent();
    },
    { rootMargin: LOAD_DISTANCE },
  );

  readonly #sizeObserver = new ResizeObserver(([entry]) => {
    const width = Math.round(entry?.contentRect.width ?? 0);
    if (width === 0 || width === this.width) return;
    this.width = width;
    // Rendering at once could change the size again, which a ResizeObserver reports as an error.
    requestAnimationFrame(() => this.requestUpdate());
  });

  /** Text that was measured before a web font arrived must be measured again. */
  readonly #onFontsLoaded = (): void => this.requestUpdate();

  constructor() {
    super();
    // Docs themes bind single keys, and cannot see that one was meant for a field inside a shadow root.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /** Fetches the content's code, and resolves with the function that starts it. */
  protected abstract load(): Promise<() => Content>;

  /** The height to hold while there is nothing to show, as CSS. */
  protected abstract reservedHeight(): string;

  /** What shows while the content has nothing yet. */
  protected placeholder(): View {
    return nothing;
  }

  get space(): Space {
    const root = this.renderRoot.querySelector(".root") ?? this;
    return { width: this.width, font: new Font(root) };
  }

  emit(type: "result" | "error", detail: unknown): void {
    // An error that bubbled to the window would pass for an uncaught one.
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    clearTimeout(this.#removalTimer);
    if (!this.#nearViewport) this.#viewportObserver.observe(this);
    this.#sizeObserver.observe(this);
    document.fonts.addEventListener("loadingdone", this.#onFontsLoaded);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#viewportObserver.disconnect();
    this.#sizeObserver.disconnect();
    document.fonts.removeEventListener("loadingdone", this.#onFontsLoaded);
    this.#removalTimer = setTimeout(() => {
      this.#nearViewport = false;
      this.#endContent();
    }, 1000 * this.secondsKeptAfterRemoval);
  }

  /** A change to any property starts the content afresh. */
  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size > 0) this.restart();
  }

  protected restart(): void {
    if (this.#nearViewport) void this.#startContent();
  }

  override render(): TemplateResult {
    const style = `min-height: ${this.reservedHeight()}`;
    return html`<div class="root" part="root" .style=${style}>${this.#view()}</div>`;
  }

  protected override updated(): void {
    this.#content?.rendered?.();
  }

  /** Adds the styles that came with the content. */
  protected adoptStyles(sheet: CSSStyleSheet | undefined): void {
    const root = this.renderRoot as ShadowRoot;
    if (!sheet || root.adoptedStyleSheets.includes(sheet)) return;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }

  #view(): View {
    if (this.#loadError) return errorMessage(this.#loadError);
    const view = this.#content?.render() ?? nothing;
    return view === nothing ? this.placeholder() : view;
  }

  #endContent(): void {
    this.#loadNumber++;
    this.#content?.dispose();
    this.#content = undefined;
    this.#loadError = "";
  }

  async #startContent(): Promise<void> {
    this.#endContent();
    const loadNumber = this.#loadNumber;
    try {
      const start = await this.load();
      if (loadNumber === this.#loadNumber) this.#content = start();
    } catch (error) {
      if (loadNumber !== this.#loadNumber) return;
      this.#loadError = messageOf(error);
      this.emit("error", error);
    }
    this.requestUpdate();
  }
}
