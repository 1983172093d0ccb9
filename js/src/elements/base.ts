import { LitElement } from "lit";

/** What the elements have in common. */
export class Base extends LitElement {
  /** In pixels, for charts to choose how much text fits. */
  width = 640;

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

  override connectedCallback(): void {
    super.connectedCallback();
    this.#sizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#sizes.disconnect();
  }

  emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
  }
}
