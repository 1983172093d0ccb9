import { readFileSync } from "node:fs";

/** The code blocks of one language in a Markdown file. */
export function examples(file, language) {
  const blocks = [...readFileSync(file, "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter(
    (block) => block[1] === language,
  );
  if (blocks.length === 0) throw new Error(`${file} has no ${language} example`);
  return blocks.map((block) => block[2]);
}
