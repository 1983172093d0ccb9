// Text in an SVG neither wraps nor clips by itself, so charts measure it.

/** The size of a chart's text, relative to the text around it. */
export const CHART_TEXT_EM = 0.84;

const ELLIPSIS = "…";

/** Made on first use, since this module is also imported where there is no DOM. */
let canvas: CanvasRenderingContext2D | undefined;

/** The font of a chart's text. All widths are in pixels. */
export class Font {
  readonly #css: string;

  /** Takes the font that a chart has inside this element. */
  constructor(parent: Element) {
    const { fontSize, fontFamily } = getComputedStyle(parent);
    this.#css = `${CHART_TEXT_EM * Number.parseFloat(fontSize)}px ${fontFamily}`;
  }

  width(text: string): number {
    canvas ??= document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    canvas.font = this.#css;
    return canvas.measureText(text).width;
  }

  widest(texts: string[]): number {
    return Math.max(0, ...texts.map((text) => this.width(text)));
  }

  /** The text if it fits, or else as much of its start as fits with an ellipsis. */
  clip(text: string, room: number): string {
    if (this.width(text) <= room) return text;
    const letters = [...text];
    const shortened = (length: number): string => letters.slice(0, length).join("").trimEnd() + ELLIPSIS;
    // A binary search for the longest start that fits.
    let fits = 0;
    let overflows = letters.length;
    while (overflows - fits > 1) {
      const middle = Math.floor((fits + overflows) / 2);
      if (this.width(shortened(middle)) <= room) fits = middle;
      else overflows = middle;
    }
    return shortened(fits);
  }

  /** Breaks text at spaces into lines. The last line takes all that is left, and any that is too wide is clipped. */
  wrap(text: string, room: number, mostLines: number): string[] {
    const [first = "", ...words] = text.split(" ");
    const lines: string[] = [];
    let line = first;
    for (const word of words) {
      const longer = `${line} ${word}`;
      const isLastLine = lines.length === mostLines - 1;
      if (isLastLine || this.width(longer) <= room) {
        line = longer;
      } else {
        lines.push(line);
        line = word;
      }
    }
    return [...lines, line].map((full) => this.clip(full, room));
  }
}
