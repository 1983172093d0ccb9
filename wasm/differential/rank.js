// Ranks tables with one build of the engine: node rank.js ENGINE.wasm < cases.json > answers.json
// Each answer is a report, or an error's code and message.

import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { configure, ImportancesError, rank } from "importances";

configure({ wasm: readFileSync(process.argv[2]) });

const answers = [];
for (const { text, options } of await json(process.stdin)) {
  try {
    answers.push(await rank(text, options));
  } catch (error) {
    if (!(error instanceof ImportancesError)) throw error;
    answers.push({ code: error.code, message: error.message });
  }
}
console.log(JSON.stringify(answers));
