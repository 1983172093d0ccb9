// The progress bar, which is drawn on standard error if that is a terminal.

import { stderr } from "node:process";
import type { Progress } from "../index.js";

const BAR_CELLS = 24;
/** Goes to the start of the line, and erases it. */
const ERASE_LINE = "\r\x1b[K";

function draw({ stage, fraction }: Progress): void {
  const filled = Math.round(BAR_CELLS * fraction);
  const bar = "█".repeat(filled) + "░".repeat(BAR_CELLS - filled);
  stderr.write(`${ERASE_LINE}${bar} ${Math.floor(100 * fraction)}% ${stage}`);
}

export const onProgress = stderr.isTTY ? draw : undefined;

export function eraseProgress(): void {
  if (stderr.isTTY) stderr.write(ERASE_LINE);
}
