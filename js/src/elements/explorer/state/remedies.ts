// Carrying out the remedy of a note, and taking it back.

import { entriesOf, listOf, type ValueList } from "../../../api/values.js";
import type { Change, Note, Options, Remedy } from "../../../index.js";
import { including, without } from "./request.js";

/** A remedy that the user applied. */
export interface AppliedRemedy {
  note: Note;
  label: string;
  /** Only what it did change, so that undoing it leaves alone what the user had set before. */
  changes: Change[];
  before: Options;
}

const OPPOSITE_ACTIONS: Record<string, string> = { add: "remove", remove: "add" };

function isByColumn(option: string): boolean {
  return option === "missing" || option === "keep";
}

/** The values in the list that a change is about. */
function listed({ option, column }: Change, options: Options): string[] {
  const list = options[option as keyof Options];
  if (!isByColumn(option)) return (list as string[] | undefined) ?? [];
  const entries = entriesOf(list as ValueList).filter((entry) => entry.column === column);
  return entries.map(({ value }) => value);
}

function changedValue(change: Change, options: Options): unknown {
  const { option, action, column, values = [] } = change;
  if (!OPPOSITE_ACTIONS[action]) return action === "enable";
  const list = (action === "add" ? including : without)(listed(change, options), values);
  if (!isByColumn(option)) return list;
  const others = entriesOf(options[option as "missing" | "keep"]).filter((entry) => entry.column !== column);
  return listOf([...others, ...list.map((value) => ({ column, value }))]);
}

export function afterChanges(options: Options, changes: Change[]): Options {
  let changed = options;
  for (const change of changes) changed = { ...changed, [change.option]: changedValue(change, changed) };
  return changed;
}

/** The part of some changes that the options do not have yet. */
export function outstanding(changes: Change[], options: Options): Change[] {
  return changes.flatMap((change) => {
    const { option, action } = change;
    if (action === "choose") return change;
    if (!OPPOSITE_ACTIONS[action]) return options[option as keyof Options] === (action === "enable") ? [] : change;
    const present = new Set(listed(change, options));
    const values = (change.values ?? []).filter((value) => present.has(value) === (action === "remove"));
    return values.length > 0 ? { ...change, values } : [];
  });
}

/** Whether any of a remedy still holds. The user may have taken it back through the controls. */
export function stillHolds({ changes }: AppliedRemedy, options: Options): boolean {
  return JSON.stringify(outstanding(changes, options)) !== JSON.stringify(changes);
}

/** The options without a remedy, and with all that was changed since. */
export function afterUndoing(options: Options, { changes, before }: AppliedRemedy): Options {
  let undone = options;
  for (const change of changes) {
    const action = OPPOSITE_ACTIONS[change.action];
    const option = change.option as keyof Options;
    if (action) undone = afterChanges(undone, [{ ...change, action }]);
    else if (outstanding([change], options).length === 0) undone = { ...undone, [option]: before[option] };
  }
  return undone;
}

/** The option whose value only the user knows, if the remedy has one. */
export function optionToChoose(remedy: Remedy): string | undefined {
  return remedy.changes.find(({ action }) => action === "choose")?.option;
}
