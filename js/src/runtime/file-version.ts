import type { BigIntStats } from "node:fs";

/** Tells one state of a file on disk from another, so that a table is never mixed with the cells of a later file. */
export function versionOf({ ino, size, mtimeNs }: BigIntStats): string {
  return `${ino} ${size} ${mtimeNs}`;
}
