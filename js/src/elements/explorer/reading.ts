// The controls for how a file is read.

import { html, nothing, type TemplateResult } from "lit";
import type { Options } from "../../index.js";
import type { View } from "../content.js";
import { type MenuItem, menu, named, numberField } from "../controls.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { settingsInForce } from "./state/request.js";
import { valueListEditor } from "./value-list.js";

type Change = (changes: Options) => void;

const AUTOMATIC: MenuItem<undefined> = [undefined, "Automatic"];
const DELIMITERS: MenuItem<string | undefined>[] = [
  AUTOMATIC,
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Pipe"],
  [" ", "Spaces"],
];
const FIRST_ROWS: MenuItem<boolean | undefined>[] = [AUTOMATIC, [true, "Names"], [false, "Data"]];
const DECIMAL_MARKS: MenuItem<string | undefined>[] = [AUTOMATIC, [".", "Point: 0.5"], [",", "Comma: 0,5"]];
const DATE_ORDERS: MenuItem<string | undefined>[] = [
  AUTOMATIC,
  ["dmy", "Day first"],
  ["mdy", "Month first"],
  ["ymd", "Year first"],
];
const RAGGED_ROWS: MenuItem<string | undefined>[] = [AUTOMATIC, ["skip", "Leave out"], ["pad", "Fill as missing"]];
const OTHER_ENCODINGS: MenuItem<string>[] = [
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["euc-kr", "Korean"],
  ["utf-16le", "UTF-16"],
];
const ENCODINGS: MenuItem<string | undefined>[] = [[undefined, "UTF-8"], ...OTHER_ENCODINGS];

/** The codes of the failures that the panel is no help with: one has no remedy, and the other its own chooser. */
const NOT_FOR_THE_PANEL = ["not-text", "encoding"];

/** The usual separators, and the file's own if it is none of them. */
function delimiterItems(current: string | undefined): MenuItem<string | undefined>[] {
  if (!current || DELIMITERS.some(([delimiter]) => delimiter === current)) return DELIMITERS;
  return [...DELIMITERS, [current, current]];
}

/** A sheet that could not be read leaves no list of sheets, and then "Automatic" is the way back. */
function sheetMenu(sheets: string[] | undefined, current: string | undefined, change: Change): View {
  const names = sheets ?? (current ? [current] : []);
  if (names.length === 0) return nothing;
  const items = [AUTOMATIC, ...names.map((name): MenuItem<string> => [name, name])];
  return menu<string | undefined>("Sheet", items, current, (sheet) => change({ sheet }));
}

function separatorMenu(current: string | undefined, change: Change): View {
  return menu("Separator", delimiterItems(current), current, (delimiter) => change({ delimiter }));
}

function readingFields(current: Options, sheets: string[] | undefined, change: Change): TemplateResult {
  const isWorkbook = Boolean(sheets?.length);
  const fields: Record<string, View> = {
    sheet: sheetMenu(sheets, current.sheet, change),
    delimiter: isWorkbook ? nothing : separatorMenu(current.delimiter, change),
    skip: numberField("Lines to skip", current.skip, 0, (skip) => change({ skip })),
    header: menu("First row", FIRST_ROWS, current.header, (header) => change({ header })),
    decimal: menu("Decimal mark", DECIMAL_MARKS, current.decimal, (decimal) => change({ decimal })),
    dates: menu("Dates", DATE_ORDERS, current.dates, (dates) => change({ dates })),
    encoding: isWorkbook ? nothing : menu("Encoding", ENCODINGS, current.encoding, (encoding) => change({ encoding })),
    ragged: menu("Rows of the wrong length", RAGGED_ROWS, current.ragged, (ragged) => change({ ragged })),
    memory: numberField("Memory (MB)", current.memory, 1, (memory) => change({ memory })),
  };
  return html`<div class="fields">${Object.entries(fields).map(([option, field]) => named(option, field))}</div>`;
}

function mayMendFailure({ description, failure }: ExplorerState): boolean {
  if (description || !failure) return false;
  return !NOT_FOR_THE_PANEL.includes(failure.code);
}

/** Shows each decision as it stands, whether it was made by the reader or by the user. */
export function readingPanel(state: ExplorerState): TemplateResult {
  const change = (changes: Options): void => {
    state.changeDisplay({ readingPanelOpen: true });
    state.changeOptions(changes);
  };
  const names = state.description?.columns.map(({ name }) => name) ?? [];
  const listEditor = (option: "missing" | "keep", label: string, example: string): TemplateResult =>
    named(
      option,
      valueListEditor(label, example, names, state.options[option], (list) => change({ [option]: list })),
    );
  return html`<details ?open=${state.display.readingPanelOpen || mayMendFailure(state)}>
    <summary>How the file is read</summary>
    ${readingFields(settingsInForce(state.description?.settings, state.options), state.description?.sheets, change)}
    ${listEditor("missing", "Also missing", "-999")}
    ${listEditor("keep", "Take as it is", "NA")}
  </details>`;
}

/** Lets the user pick the encoding in which their own text looks right. */
export function encodingChooser(state: ExplorerState, bytes: Uint8Array): TemplateResult {
  const choice = ([encoding, name]: MenuItem<string>): TemplateResult => {
    // As a stream, so that a character cut off at the end is dropped and not shown as an error.
    const preview = new TextDecoder(encoding).decode(bytes, { stream: true }).replace(/\s+/g, " ");
    return html`<li><button @click=${() => state.changeOptions({ encoding })}>
      <span><b>${name}</b> <small>${encoding}</small></span>
      <bdi>${preview}</bdi>
    </button></li>`;
  };
  return html`<p>Which of these looks right?</p>
    <ul class="encodings">${OTHER_ENCODINGS.map(choice)}</ul>`;
}
