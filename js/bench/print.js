/** @param {string[]} cells */
export function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/**
 * Prints a Markdown table. More rows may follow through printRow.
 * @param {string[]} heading
 * @param {string[][]} rows
 */
export function printTable(heading, rows = []) {
  console.log();
  for (const cells of [heading, heading.map(() => "---"), ...rows]) printRow(cells);
}

/** @param {number} time */
export function seconds(time) {
  return `${time.toFixed(time < 1 ? 3 : time < 10 ? 2 : 1)} s`;
}
