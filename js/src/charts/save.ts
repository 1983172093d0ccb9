// Saves files, and charts that stand alone.

import { Font } from "./font.js";

/** How long the browser is given to start a download before its content is freed. */
const DOWNLOAD_MILLISECONDS = 60_000;
/** The pixels around a saved chart. */
const MARGIN = 16;
const CAPTION_LINE_HEIGHT = 19;
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const MARKS = "rect, line, circle, text";
const DARK_BACKGROUND = "#16181d";
/** Lit's markers, and the control characters that a name may hold but XML may not. */
const UNWANTED = /<!--.*?-->|[^\P{Cc}\t\n]/gu;

/** Hands a file to the browser's downloads. */
export function save(name: string, content: Blob | string, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/** Turns any CSS colour into red, green, blue and alpha, each from 0 to 255. */
type ColourReader = (colour: string) => Uint8ClampedArray;

/** Drawing programs know neither color-mix nor oklab, so each colour is painted on a pixel and read back. */
function colourReader(): ColourReader {
  const canvas = new OffscreenCanvas(1, 1);
  const pixel = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  return (colour) => {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    return pixel.getImageData(0, 0, 1, 1).data;
  };
}

/** Writes what the page's style sheets give a mark into the attributes of its copy. */
function copyStyle(mark: Element, copy: Element, readColour: ColourReader): void {
  const style = getComputedStyle(mark);
  for (const property of ["fill", "stroke"]) {
    const colour = style.getPropertyValue(property);
    if (colour === "none") {
      copy.setAttribute(property, colour);
      continue;
    }
    const [red, green, blue, alpha = 255] = readColour(colour);
    copy.setAttribute(`${property}-opacity`, (alpha / 255).toFixed(2));
    copy.setAttribute(property, `rgb(${red},${green},${blue})`);
  }
  if (mark.localName === "text") {
    copy.setAttribute("font-size", style.fontSize);
    copy.setAttribute("font-family", style.fontFamily);
  }
}

/** A chart has no background of its own. Light text, judged by its green, needs a dark one. */
function backgroundOf(chart: SVGSVGElement, readColour: ColourReader): string {
  const [, green = 0] = readColour(getComputedStyle(chart).color);
  return green > 128 ? DARK_BACKGROUND : "white";
}

/** The value of `data-caption`, whose first paragraph is the title, or of `data-flags`, on or around a chart. */
export function captionData(paragraphs: string[]): string {
  return paragraphs.map((text) => text.replace(/\s+/g, " ")).join("\n");
}

/** The chart's title, caption and flags, as lines of text that fit its width. */
function captionLines(chart: SVGSVGElement, width: number, readColour: ColourReader): Element[] {
  const paragraphs = ["data-caption", "data-flags"]
    .flatMap((name) => chart.closest(`[${name}]`)?.getAttribute(name)?.split("\n") ?? [])
    .filter((text) => text !== "");
  const font = new Font(chart);
  const model = chart.querySelector("text:not(.faint)") ?? chart;
  const lines = paragraphs.flatMap((paragraph, i) =>
    font.wrap(paragraph, width - MARGIN, Number.POSITIVE_INFINITY).map((text) => ({ text, isTitle: i === 0 })),
  );
  return lines.map(({ text, isTitle }, i) => {
    const line = document.createElementNS(SVG_NAMESPACE, "text");
    line.textContent = text;
    copyStyle(model, line, readColour);
    line.setAttribute("x", String(MARGIN));
    line.setAttribute("y", String(MARGIN / 2 + CAPTION_LINE_HEIGHT * (i + 1)));
    if (isTitle) line.setAttribute("font-weight", "bold");
    return line;
  });
}

/** Saves a chart that is on the page, with its caption, colours, font and background written into it. */
export function saveChart(name: string, chart: SVGSVGElement): void {
  const readColour = colourReader();
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copiedMarks = copy.querySelectorAll(MARKS);
  for (const [i, mark] of chart.querySelectorAll(MARKS).entries()) {
    copyStyle(mark, copiedMarks[i] as Element, readColour);
  }

  const { width, height } = chart.getBoundingClientRect();
  const caption = captionLines(chart, width, readColour);
  const top = MARGIN + CAPTION_LINE_HEIGHT * caption.length;
  const placement = { x: MARGIN, y: top, width, height, overflow: "visible" };
  for (const [attribute, value] of Object.entries(placement)) copy.setAttribute(attribute, String(value));

  const parts = [...caption, copy].map((part) => new XMLSerializer().serializeToString(part));
  const picture = parts.join("").replace(UNWANTED, "");
  const size = `width="${Math.ceil(width) + 2 * MARGIN}" height="${top + Math.ceil(height) + MARGIN}"`;
  const background = `<rect width="100%" height="100%" fill="${backgroundOf(chart, readColour)}"/>`;
  save(name, `<svg xmlns="${SVG_NAMESPACE}" ${size}>${background}${picture}</svg>`, "image/svg+xml");
}
