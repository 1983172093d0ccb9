// Averages scores over the generated tables of each kind.

/**
 * @typedef {object} Result
 * @property {string} table its name, which starts with its kind: weak_linear-1000
 * @property {number[]} scores one for each method
 */

/**
 * @param {Result[]} results
 * @returns {Map<string, Result[]>} by the kind in words, in the order of the results
 */
export function groupByKind(results) {
  /** @type {Map<string, Result[]>} */
  const groups = new Map();
  for (const result of results) {
    const kind = result.table.replace(/-.*/, "").replaceAll("_", " ");
    groups.set(kind, [...(groups.get(kind) ?? []), result]);
  }
  return groups;
}

/**
 * Gives a row for each group, with each method's mean score.
 * @param {Map<string, Result[]>} groups
 * @param {number} digits
 * @returns {string[][]}
 */
export function meanRows(groups, digits) {
  return Array.from(groups, ([kind, results]) => [kind, ...meanScores(results).map((mean) => mean.toFixed(digits))]);
}

/**
 * @param {Result[]} results
 * @returns {number[]}
 */
function meanScores(results) {
  /** @type {number[]} */
  const sums = [];
  for (const { scores } of results) {
    for (const [method, score] of scores.entries()) sums[method] = (sums[method] ?? 0) + score;
  }
  return sums.map((sum) => sum / results.length);
}
