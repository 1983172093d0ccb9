// The file that the command reads, and the one that it exports to.

import { createReadStream } from "node:fs";
import { open, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import { ImportancesError, messageOf } from "../error.js";
import type { Source } from "../index.js";

/** The source for a path, or for "-", which is standard input. */
export async function sourceOf(path: string): Promise<Source> {
  if (path === "-") return process.stdin;
  const info = await stat(path).catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === "ENOENT" ? "does not exist" : `cannot be read (${error.code})`;
    throw new ImportancesError("unreadable", `The file ${JSON.stringify(path)} ${reason}. Check its path.`);
  });
  if (info.isDirectory()) {
    throw new ImportancesError("unreadable", `${JSON.stringify(path)} is a folder. Name a file in it.`);
  }
  // A pipe or a device can be read only once, so it goes as a stream.
  return info.isFile() ? pathToFileURL(path) : createReadStream(path);
}

/** Never replaces a file, which could be the one being read, and leaves none that is half written. */
export async function saveNewFile(content: ReadableStream<Uint8Array>, path: string): Promise<void> {
  const file = await open(path, "wx").catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === "EEXIST" ? "already exists" : `cannot be written (${error.code})`;
    throw new ImportancesError("unwritable", `The file ${JSON.stringify(path)} ${reason}. Choose another name.`);
  });
  try {
    await pipeline(content, file.createWriteStream());
  } catch (error) {
    await rm(path);
    throw error instanceof ImportancesError ? error : writeFailure(`The file ${JSON.stringify(path)}`, error);
  }
}

export function writeFailure(what: string, cause: unknown): ImportancesError {
  const isFull = (cause as NodeJS.ErrnoException).code === "ENOSPC";
  const reason = isFull ? "the disk is full" : messageOf(cause);
  return new ImportancesError("unwritable", `${what} could not be written: ${reason}.`, { cause });
}
