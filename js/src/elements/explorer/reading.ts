// The controls for how a file is read.

import { html, type TemplateResult } from "lit";
import type { Options } from "../../index.js";
import { menu, numberField } from "../controls.js";

export type Change = (options: Options) => void;

function listField(
  label: string,
  example: string,
  values: string[] | undefined,
  set: (values: string[]) => void,
): TemplateResult {
  const change = ({ target }: Event): void =>
    set(
      (target as HTMLInputElement).value
        .split(",")
        .map((item) => item.trim())
        .filter(Boolean),
    );
  return html`<label class="field"><span>${label}</span>
    <input type="text" placeholder=${example} .value=${values?.join(", ") ?? ""} @change=${change}></label>`;
}

const ENCODINGS: [string, string][] = [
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

const AUTOMATIC: [undefined, string] = [undefined, "Automatic"];
const DELIMITERS: [string, string][] = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Pipe"],
  [" ", "Spaces"],
];

/** Shows each decision as it stands, whether it was made by the reader or by the user. */
export function readingControls(now: Options, change: Change): TemplateResult {
  const unusual: [string, string][] =
    now.delimiter && !DELIMITERS.some(([d]) => d === now.delimiter) ? [[now.delimiter, now.delimiter]] : [];
  return html`<div class="fields">
    ${menu("Separator", [AUTOMATIC, ...DELIMITERS, ...unusual], now.delimiter, (delimiter) => change({ delimiter }))}
    ${numberField("Lines to skip", now.skip, 0, (skip) => change({ skip }))}
    ${menu("First row", [AUTOMATIC, [true, "Column names"], [false, "Data"]], now.header, (header) => change({ header }))}
    ${menu("Decimal mark", [AUTOMATIC, [".", "Point: 1,234.5"], [",", "Comma: 1.234,5"]], now.decimal, (decimal) => change({ decimal }))}
    ${menu("Dates", [AUTOMATIC, ["dmy", "Day first"], ["mdy", "Month first"], ["ymd", "Year first"]], now.dates, (dates) => change({ dates }))}
    ${menu("Encoding", [[undefined, "UTF-8"], ...ENCODINGS], now.encoding, (encoding) => change({ encoding }))}
    ${listField("Also missing", "-999, unknown", now.missing, (missing) => change({ missing }))}
    ${listField("Not missing", "NA", now.keep, (keep) => change({ keep }))}
    ${menu("Rows of the wrong length", [AUTOMATIC, ["skip", "Leave out"], ["pad", "Fill with gaps"]], now.ragged, (ragged) => change({ ragged }))}
    ${numberField("Memory (MB)", now.memory, 1, (memory) => change({ memory }))}
  </div>`;
}

/** The file's first stretch of bytes beyond ASCII, from the start of its field. */
export async function foreignBytes(file: Blob): Promise<Uint8Array> {
  let stream = file.stream();
  if (new DataView(await new Blob([file.slice(0, 2), "  "]).arrayBuffer()).getUint16(0) === 0x1f8b) {
    stream = stream.pipeThrough(new DecompressionStream("gzip"));
  }
  const reader = stream.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const at = chunk.value.findIndex((byte) => byte >= 0x80);
    if (at < 0) continue;
    void reader.cancel();
    const before = chunk.value.subarray(Math.max(0, at - 20), at);
    return chunk.value.slice(
      at - before.length + before.findLastIndex((byte) => [9, 10, 44, 59].includes(byte)) + 1,
      at + 44,
    );
  }
  return new Uint8Array();
}

/** Lets the user pick the encoding in which their own text looks right. */
export function encodingChooser(bytes: Uint8Array, change: Change): TemplateResult {
  return html`<p>Which of these looks right?</p>
    <ul class="encodings">${ENCODINGS.map(
      ([encoding, words]) => html`<li><button @click=${() => change({ encoding })}>
        <span><b>${words}</b> <small>${encoding}</small></span>
        <bdi>${new TextDecoder(encoding).decode(bytes, { stream: true }).replace(/\s+/g, " ")}</bdi>
      </button></li>`,
    )}</ul>`;
}
