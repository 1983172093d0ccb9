// Text as a terminal shows it.

/** Control characters, and those that change the direction of the text after them. */
const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
/** Characters that take two cells: East Asian scripts, emoji and full-width forms. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu;
/** Accents and other marks that take no cell of their own. */
const COMBINING = /\p{Mn}/gu;

export type Alignment = "left" | "right";

/** Keeps a file's text from moving the cursor or changing the terminal. */
export function printable(text: string): string {
  return text.replace(CONTROLS, " ");
}

/** Lines up rows of cells, two spaces apart. */
export function alignColumns(rows: string[][], alignments: Alignment[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = alignments.map((_, column) => widest(cells, column));
  const lines = cells.map((row) => {
    const padded = row.map((cell, column) => pad(cell, widths[column] ?? 0, alignments[column]));
    return padded.join("  ").trimEnd();
  });
  return lines.join("\n");
}

function widest(rows: string[][], column: number): number {
  return rows.reduce((most, row) => Math.max(most, displayWidth(row[column] ?? "")), 0);
}

function pad(text: string, width: number, alignment: Alignment | undefined): string {
  const padding = " ".repeat(width - displayWidth(text));
  return alignment === "right" ? padding + text : text + padding;
}

/** The number of cells that text takes. */
function displayWidth(text: string): number {
  const characters = [...text.replace(COMBINING, "")].length;
  const wide = text.match(WIDE)?.length ?? 0;
  return characters + wide;
}
