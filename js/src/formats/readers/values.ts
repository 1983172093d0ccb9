// Makes cells of the values that a typed file holds.

import type { Cell } from "../typed.js";

export const MILLISECONDS_PER_DAY = 86_400_000;

/** Writes a moment in ISO 8601, without a time or a fraction that is zero. The engine takes it as UTC. */
export function dateText(milliseconds: number): string | undefined {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) return undefined;
  return date.toISOString().replace(/(?:T00:00:00)?\.000Z$|Z$/, "");
}

/** Writes a time of day, given in milliseconds since midnight. */
export function timeText(milliseconds: number): string | undefined {
  return dateText(milliseconds)?.split("T")[1] ?? "00:00:00";
}

/** A list, or anything else that has parts, becomes its JSON text. */
export function toCell(value: unknown): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  if (value === null || value === undefined) return undefined;
  if (value instanceof Date) return dateText(value.getTime());
  // A bigint keeps all its digits this way.
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? wholeNumber(part) : part));
}

function wholeNumber(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
