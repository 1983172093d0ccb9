// Reads the cells of one sheet (ECMA-376 part 1, 18.3 and 18.4).

import type { Cell } from "../typed.js";
import type { Archive, Attributes, XmlListener } from "./archive.js";
import { count, tooLarge } from "./failure.js";
import type { NumberFormat } from "./number-formats.js";

/** A judgement: a sheet's cells are held in memory, at up to 30 bytes each. */
const MAX_CELLS = 20e6;
/** The size of Excel's grid. */
const GRID = { rows: 1_048_576, columns: 16_384 };
const LETTERS = 26;
const BEFORE_A = "A".charCodeAt(0) - 1;

/** Collects the text of a cell or a shared string, which may come in several runs. */
class TextCollector {
  #text = "";
  #collecting = false;
  /** A Japanese text may have its pronunciation beside it, which is no part of it. */
  #inPronunciation = false;

  open(tag: string): void {
    if (tag === "rPh") this.#inPronunciation = true;
    this.#collecting = (tag === "v" || tag === "t") && !this.#inPronunciation;
  }

  add(text: string): void {
    if (this.#collecting) this.#text += text;
  }

  close(tag: string): void {
    if (tag === "rPh") this.#inPronunciation = false;
    this.#collecting = false;
  }

  /** Gives the text so far, and starts anew. Characters that XML cannot hold are written as in _x000D_. */
  take(): string {
    const text = this.#text;
    this.#text = "";
    if (!text.includes("_x")) return text;
    return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}

/** Reads the texts that cells refer to by number. */
export async function readSharedStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const collector = new TextCollector();
  await archive.readXml(path, {
    open: (tag) => collector.open(tag),
    text: (text) => collector.add(text),
    close(tag) {
      collector.close(tag);
      if (tag === "si") strings.push(collector.take());
    },
  });
  return strings;
}

/** Gathers a sheet's values as its XML goes by. A cell that only has a style counts for nothing. */
export class SheetCells implements XmlListener {
  /** By their number in the sheet, from 0. A row without values is left out. */
  readonly rows: (Cell[] | undefined)[] = [];
  /** The columns from `firstColumn` up to, but not including, `endColumn` hold all the values. */
  firstColumn = GRID.columns;
  endColumn = 0;
  /** Counts the formulas that were saved without their results. */
  unsavedFormulas = 0;

  readonly #strings: string[];
  readonly #formats: NumberFormat[];
  readonly #collector = new TextCollector();
  #filledRows = 0;
  #row = -1;
  #column = -1;
  #cell: Attributes = {};
  #hasFormula = false;

  constructor(strings: string[], formats: NumberFormat[]) {
    this.#strings = strings;
    this.#formats = formats;
  }

  open(tag: string, attributes: () => Attributes): void {
    this.#collector.open(tag);
    // A row or a cell that does not say where it is follows the one before.
    if (tag === "c") {
      this.#cell = attributes();
      this.#column = this.#cell.r ? columnOf(this.#cell.r) : this.#column + 1;
      this.#hasFormula = false;
    } else if (tag === "row") {
      const { r } = attributes();
      this.#row = r ? Number(r) - 1 : this.#row + 1;
      this.#column = -1;
    } else if (tag === "f") {
      this.#hasFormula = true;
    }
  }

  text(text: string): void {
    this.#collector.add(text);
  }

  close(tag: string): void {
    this.#collector.close(tag);
    if (tag !== "c") return;
    const text = this.#collector.take();
    if (text === "") {
      // The result of a formula of the type "str" may well be empty.
      if (this.#hasFormula && this.#cell.t !== "str") this.unsavedFormulas++;
      return;
    }
    const value = this.#valueOf(text);
    if (value !== "") this.#store(value);
  }

  #valueOf(text: string): Cell {
    const { t: type = "n", s: style = "0" } = this.#cell;
    if (type === "b") return text === "1" || text === "true" ? "TRUE" : "FALSE";
    if (type === "s") {
      const shared = this.#strings[Number(text)];
      if (shared === undefined) throw new Error(`the text of a cell in row ${this.#row + 1} is missing`);
      return shared;
    }
    // The other types are text, a date in ISO 8601, and an error such as #DIV/0!, which the engine takes as missing.
    const number = type === "n" ? Number(text) : Number.NaN;
    if (Number.isNaN(number)) return text;
    const format = this.#formats[Number(style)];
    return format ? format(number) : number;
  }

  #store(value: Cell): void {
    const isInGrid = this.#row >= 0 && this.#row < GRID.rows && this.#column >= 0 && this.#column < GRID.columns;
    if (!isInGrid) throw new Error("a cell lies outside the sheet");
    let row = this.rows[this.#row];
    if (!row) {
      row = [];
      this.rows[this.#row] = row;
      this.#filledRows++;
    }
    row[this.#column] = value;
    this.firstColumn = Math.min(this.firstColumn, this.#column);
    this.endColumn = Math.max(this.endColumn, this.#column + 1);
    if (this.#filledRows * this.endColumn > MAX_CELLS) {
      throw tooLarge(`The sheet has more than ${count(MAX_CELLS)} cells, in ${count(this.endColumn)} columns`);
    }
  }
}

/** Gives the column, from 0, of a reference such as AB12. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > BEFORE_A; at++) {
    column = column * LETTERS + reference.charCodeAt(at) - BEFORE_A;
  }
  return column - 1;
}
