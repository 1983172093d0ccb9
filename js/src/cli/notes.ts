// Prints notes, each with the flags that carry out its remedy.

import type { Change, Note, Remedy } from "../types.gen.js";
import { BY_COLUMN, escapeItem, FLAGS, joinByColumn, synopsis } from "./flags.js";
import { shellQuote } from "./shell.js";
import { printable } from "./terminal.js";

/** The options that the command was run with, by name. */
export type GivenOptions = Readonly<Record<string, unknown>>;

export function showNotes(notes: Note[], given: GivenOptions): string {
  const lines: string[] = [];
  for (const { message, remedy } of notes) {
    lines.push(`- ${printable(message)}`);
    if (remedy) lines.push(...remedyLines(remedy, given));
  }
  return lines.join("\n");
}

/** Gives no line if the command already has all that the remedy asks for. */
function remedyLines({ label, changes }: Remedy, given: GivenOptions): string[] {
  const flags = changes.flatMap((change) => flagsToAdd(change, given));
  const removals = changes.flatMap((change) => itemsToRemove(change, given));
  const steps = flags.length > 0 ? [flags.join(" "), ...removals] : removals;
  // Each step has its own line, so that the flags can be copied to the end of theirs.
  return steps.map((step, index) => (index === 0 ? `  ${printable(label)}: ${step}` : `  and ${step}`));
}

function flagsToAdd({ option, action, column, values = [] }: Change, given: GivenOptions): string[] {
  const isByColumn = FLAGS.get(option)?.value === BY_COLUMN;
  const quote = (value: string): string => (isByColumn ? shellQuote(joinByColumn(column, value)) : quoteItem(value));
  switch (action) {
    case "add":
      // A list grows each time that its flag is given. After an equals sign, a value cannot be taken for a flag.
      return values.map((value) => `--${option}=${quote(value)}`);
    case "enable":
      return given[option] ? [] : [`--${option}`];
    case "disable":
      return [`--${option}=false`];
    case "choose":
      return [synopsis(option)];
    default:
      return [];
  }
}

/** No flag takes an item out of a list, so that is said in words, and only for an item that is there. */
function itemsToRemove({ option, action, values = [] }: Change, given: GivenOptions): string[] {
  const list = given[option];
  if (action !== "remove" || !Array.isArray(list)) return [];
  const present = values.filter((value) => list.includes(value));
  return present.map((value) => `take ${quoteItem(value)} out of --${option}`);
}

function quoteItem(value: string): string {
  return shellQuote(escapeItem(value));
}
