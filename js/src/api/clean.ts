// The clean export. The engine says what each cell means; here its fields get names, and its rows become CSV.

import { BYTE_ORDER_MARK, spreadsheetCsv } from "../formats/spreadsheet.js";

/** Some rows, as core/clean sends them. A field without a column is a fold. */
export interface Block {
  fields: { column: string; part: string }[];
  rows: string[][];
}

/** Stands in place of a column in the names of the folds. */
export const HOLDOUT = "holdout";

/** The words that R takes for no name (R's help, "Reserved"). */
const RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA)$/;

/** Only letters, digits and single underscores, with a letter first. */
function simplify(name: string): string {
  const words = name.normalize("NFKC").match(/[\p{Alphabetic}0-9]+/gu) ?? ["column"];
  const joined = words.join("_");
  return /^\p{L}/u.test(joined) && !RESERVED.test(joined) ? joined : `x_${joined}`;
}

/**
 * Maps all of a table's names to different safe ones. A name that is safe already stays. The result does not depend on
 * their order, so that an export and a snippet agree.
 */
export function safeNames(names: readonly string[]): Map<string, string> {
  const safe = new Map(names.filter((name) => simplify(name) === name).map((name) => [name, name]));
  const taken = new Set(safe.keys());
  const lastNumbers = new Map<string, number>();
  for (const name of [...names].sort()) {
    if (safe.has(name)) continue;
    const stem = simplify(name);
    let number = lastNumbers.get(stem) ?? 1;
    let candidate = stem;
    while (taken.has(candidate)) {
      number++;
      candidate = `${stem}_${number}`;
    }
    lastNumbers.set(stem, number);
    taken.add(candidate);
    safe.set(name, candidate);
  }
  return safe;
}

/** No safe name has two underscores in a row, so a part's name is never that of a column. */
export function partName(safeName: string, part: string): string {
  return part ? `${safeName}__${part.replaceAll("-", "_")}` : safeName;
}

/** Makes the function that turns each block into bytes. `names` are all those of the table. */
export function blockEncoder(names: readonly string[]): (block: Block) => Uint8Array {
  const safe = safeNames(names);
  let isFirst = true;
  return ({ fields, rows }) => {
    let text = spreadsheetCsv(rows);
    if (isFirst) {
      const header = fields.map(({ column, part }) => partName(safe.get(column) ?? HOLDOUT, part));
      text = BYTE_ORDER_MARK + spreadsheetCsv([header]) + text;
      isFirst = false;
    }
    return new TextEncoder().encode(text);
  };
}
