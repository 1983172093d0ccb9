// The two forms in which the engine takes a source: typed columns, or a stream of text. The choice of a reader for
// a source is made here, in the worker, and nowhere else.

import type { PackedColumn } from "../../formats/columns.js";
import { blobFile, type StoredFile } from "../../formats/file.js";
import { openText, type TextReader, unreadable } from "../../formats/text.js";
import type { HeldFile, HeldSource } from "../protocol.js";
import type { Environment } from "./environment.js";

/** The source's columns, or undefined if it is to be read as text. */
export function sourceColumns(source: HeldSource | undefined): PackedColumn[] | undefined {
  return source?.type === "columns" ? source.columns : undefined;
}

/** Opens the text of a source that has no columns, from its start. */
export async function sourceText(
  source: HeldSource | undefined,
  encoding: string,
  environment: Environment,
): Promise<TextReader> {
  try {
    if (!source || source.type === "columns") throw new Error("the source is not a file");
    return await openText(storedFile(source, environment), source.type === "string" ? "" : encoding);
  } catch (cause) {
    throw unreadable(cause);
  }
}

function storedFile(file: HeldFile, environment: Environment): StoredFile {
  return file.type === "path" ? environment.openPath(file) : blobFile(file.blob);
}
