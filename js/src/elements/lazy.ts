import {
  type CSSResultGroup,
  type CSSResultOrNative,
  css,
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type TemplateResult,
} from "lit";
import { Font } from "../charts/font.js";
import type { Space } from "../charts/space.js";
import { ImportancesError, messageOf } from "../error.js";
import { type Content, errorMessage, type Host, type View } from "./content.js";
import { awaitCode, RELOAD, UNLOADED } from "./unloaded.js";

/** How near the viewport an element starts to load, so that it is often ready when the reader gets there. */
const LOAD_DISTANCE = "300px";
/** The width to draw for until the element has been measured, in pixels. */
const ASSUMED_WIDTH = 640;
/** The pixels that an element asks for at least, where its place is as wide as its content. */
const LEAST_WIDTH = 160;
/** How long after a result the rest of the page's elements start, which lets those in view finish first. */
const HEAD_START_MILLISECONDS = 1000;

const placeStyle = css`
  /* Content fits itself to the element, and so asks for no width. In a flex row, a cell or a figure, this does. */
  :host::before { content: ""; display: grid; grid-template-columns: minmax(${LEAST_WIDTH}px, ${ASSUMED_WIDTH}px); }
  /* A container cannot take its width from what it holds, so a box inside the element is the container. */
  .place { container-type: inline-size; }
  .again { margin-top: 0.6em; }
  @media screen { .unready { display: none; } }
`;

const UNREADY = html`<p class="unready muted">This figure was still loading. Wait a moment, and print again.</p>`;

function againButton(label: string, act: () => void): TemplateResult {
  return html`<button class="again" @click=${act}>${label}</button>`;
}

/** The elements that are in the page. */
const connected = new Set<LazyElement>();

/** An element that fetches and starts its content when it nears the viewport, and ends it when removed, not moved. */
export abstract class LazyElement extends LitElement implements Host {
  protected static override finalizeStyles(styles: CSSResultGroup = []): CSSResultOrNative[] {
    return LitElement.finalizeStyles([styles, placeStyle]);
  }

  /** In pixels. */
  protected width = ASSUMED_WIDTH;

  /** Even 0 outlasts a move, which removes the element and puts it back at once. */
  protected readonly secondsKeptAfterRemoval: number = 0;

  #removalTimer: ReturnType<typeof setTimeout> | undefined;
  #content: Content | undefined;
  #loadError: unknown;
  /** Whether the content's last word was a failure that may pass. */
  #mayTryAgain = false;
  #started = false;
  /** Counts the loads, so that only the last one is kept. */
  #loadNumber = 0;

  readonly #viewportObserver = new IntersectionObserver(
    (entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) this.#start();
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

  /** Too late for this print, which cannot be made to wait, but in time for the next. */
  readonly #onPrint = (): void => this.#start();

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

  /** Whether a download can have caused this failure, so that it is worth trying again. */
  protected mayPass({ code }: ImportancesError): boolean {
    return code === "engine-missing" || code === "engine-blocked";
  }

  /** What shows while the content has nothing yet. */
  protected placeholder(): View {
    return nothing;
  }

  get space(): Space {
    const root = this.renderRoot.querySelector(".root") ?? this;
    return { width: this.width, font: new Font(root) };
  }

  emit(type: "result" | "error", detail: unknown): void {
    this.#mayTryAgain = detail instanceof ImportancesError && this.mayPass(detail);
    // Once the engine is here the other figures cost little, and a print needs them, scrolled to or not.
    if (type === "result") setTimeout(() => this.#startOthers(), HEAD_START_MILLISECONDS);
    // An error that bubbled to the window would pass for an uncaught one.
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    clearTimeout(this.#removalTimer);
    connected.add(this);
    window.addEventListener("beforeprint", this.#onPrint);
    if (!this.#started) this.#viewportObserver.observe(this);
    this.#sizeObserver.observe(this);
    document.fonts.addEventListener("loadingdone", this.#onFontsLoaded);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    connected.delete(this);
    window.removeEventListener("beforeprint", this.#onPrint);
    this.#viewportObserver.disconnect();
    this.#sizeObserver.disconnect();
    document.fonts.removeEventListener("loadingdone", this.#onFontsLoaded);
    this.#removalTimer = setTimeout(() => {
      this.#started = false;
      this.#endContent();
    }, 1000 * this.secondsKeptAfterRemoval);
  }

  /** A change to any property starts the content afresh. */
  protected override willUpdate(changed: PropertyValues): void {
    this.#fallBackOnAttributes();
    if (changed.size > 0) this.restart();
  }

  /** MkDocs Material, for one, assigns `element.src = element.src` before the element is defined. */
  #fallBackOnAttributes(): void {
    for (const name of (this.constructor as typeof LitElement).observedAttributes) {
      const value = this.getAttribute(name);
      if (value !== null && Reflect.get(this, name) === undefined) this.attributeChangedCallback(name, null, value);
    }
  }

  #start(): void {
    if (this.#started) return;
    this.#viewportObserver.disconnect();
    this.#started = true;
    void this.#startContent();
  }

  #startOthers(): void {
    for (const element of connected) {
      const isDisplayed = element.getClientRects().length > 0;
      if (isDisplayed) element.#start();
    }
  }

  /** Elements that failed together, as when the engine did not arrive, are tried again together. */
  #tryAgain(): void {
    for (const element of connected) {
      if (!element.#mayTryAgain) continue;
      element.#mayTryAgain = false;
      if (element.#content?.tryAgain) element.#content.tryAgain();
      else void element.#startContent();
    }
  }

  protected restart(): void {
    if (this.#started) void this.#startContent();
  }

  override render(): TemplateResult {
    const style = `min-height: ${this.reservedHeight()}`;
    return html`<div class="place"><div class="root" part="root" .style=${style}>${this.#view()}</div></div>`;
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
    const error = this.#loadError;
    if (error instanceof ImportancesError) return errorMessage(messageOf(error));
    if (error) return html`${errorMessage(UNLOADED)}${againButton(RELOAD, () => location.reload())}`;
    const view = this.#content?.render() ?? nothing;
    if (view === nothing) return html`${this.placeholder()}${UNREADY}`;
    return html`${view}${this.#mayTryAgain ? againButton("Try again", () => this.#tryAgain()) : nothing}`;
  }

  #endContent(): void {
    this.#loadNumber++;
    this.#content?.dispose();
    this.#content = undefined;
    this.#loadError = undefined;
    this.#mayTryAgain = false;
  }

  async #startContent(): Promise<void> {
    this.#endContent();
    const loadNumber = this.#loadNumber;
    const fail = (error: unknown): void => {
      if (loadNumber !== this.#loadNumber) return;
      this.#loadError = error;
      this.emit("error", error);
      this.requestUpdate();
    };
    try {
      const start = await awaitCode(this.load(), () => fail(new Error(UNLOADED)));
      if (loadNumber !== this.#loadNumber) return;
      this.#loadError = undefined;
      this.#content = start();
      this.requestUpdate();
    } catch (error) {
      fail(error);
    }
  }
}
