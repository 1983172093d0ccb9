/** Hands a file to the browser's downloads. */
export function save(name: string, content: Blob | string, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const PAINT = ["fill", "stroke", "font-size", "font-family"];

/** Saves a chart that is on the page, with its colours and ground written into it so that it stands alone. */
export function saveChart(name: string, chart: SVGSVGElement): void {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  // Drawing programs know neither color-mix nor oklab.
  const plain = (colour: string): number[] => {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    return [...pixel.getImageData(0, 0, 1, 1).data];
  };
  const copies = [...copy.querySelectorAll("rect, line, circle, text")];
  chart.querySelectorAll("rect, line, circle, text").forEach((mark, i) => {
    const style = getComputedStyle(mark);
    for (const property of PAINT.slice(0, mark.localName === "text" ? 4 : 2)) {
      let value = style.getPropertyValue(property);
      if (!property.startsWith("font") && value !== "none") {
        const [red, green, blue, alpha = 255] = plain(value);
        value = `rgb(${red},${green},${blue})`;
        copies[i]?.setAttribute(`${property}-opacity`, (alpha / 255).toFixed(2));
      }
      copies[i]?.setAttribute(property, value);
    }
  });
  const { width, height } = chart.getBoundingClientRect();
  for (const [key, value] of Object.entries({ x: 16, y: 16, width, height, overflow: "visible" }))
    copy.setAttribute(key, String(value));
  const ground = (plain(getComputedStyle(chart).color)[1] ?? 0) > 128 ? "#16181d" : "white";
  const text = new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->|[^\P{Cc}\t\n]/gu, "");
  const size = `width="${Math.ceil(width) + 32}" height="${Math.ceil(height) + 32}"`;
  save(
    name,
    `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect width="100%" height="100%" fill="${ground}"/>${text}</svg>`,
    "image/svg+xml",
  );
}
