// Prints figures as the Markdown tables of docs/benchmarks.md.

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

/**
 * Writes a time to about three figures.
 * @param {number} time in seconds
 * @returns {string}
 */
export function seconds(time) {
  if (time < 1) return `${time.toFixed(3)} s`;
  if (time < 10) return `${time.toFixed(2)} s`;
  return `${time.toFixed(1)} s`;
}
