// A workbook keeps dates as numbers, and only a cell's format tells them apart (ECMA-376 part 1, 18.8.30 and 18.8.31).

import type { Cell } from "../typed.js";
import { type Archive, decodeEntities } from "./archive.js";
import { dateText, MILLISECONDS_PER_DAY, timeText } from "./values.js";

/** Makes a cell of the number that is stored. */
export type NumberFormat = (value: number) => Cell;

/** The ranges of ids that stand for dates and for times without a code. Those from 27 to 36 and from 50 are Asian. */
const BUILT_IN = [
  { first: 14, last: 17, code: "ymd" },
  { first: 18, last: 21, code: "h:mm" },
  { first: 22, last: 22, code: "ymd" },
  { first: 27, last: 31, code: "ymd" },
  { first: 32, last: 35, code: "h:mm" },
  { first: 36, last: 36, code: "ymd" },
  { first: 45, last: 45, code: "mm:ss" },
  { first: 47, last: 47, code: "mm:ss" },
  { first: 50, last: 58, code: "ymd" },
];

/** The serial number of 1 January 1970, in the two systems of dates. */
const UNIX_EPOCH = { from1900: 25_569, from1904: 24_107 };
/** The system from 1900 counts a 29 February that never was, so the days before this one are off by one. */
const FALSE_LEAP_DAY = 60;

/** What a format's code has beside its placeholders: quoted, escaped and padding characters, colours and locales. */
const DECORATION = /"[^"]*"|[\\_*].|\[[^\]]*\]|General/gi;
const ELAPSED_TIME = /\[(?:h+|m+|s+)\]/i;

/** Gives the format of each style, in the order by which cells refer to them. */
export async function readNumberFormats(archive: Archive, path: string, from1904: boolean): Promise<NumberFormat[]> {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  // Other lists have the same tags: those of conditional formats, and of named styles.
  let list = "";
  await archive.readXml(path, {
    open(tag, attributes) {
      if (tag === "numFmts" || tag === "cellXfs") list = tag;
      const { numFmtId = "0", formatCode } = attributes();
      if (list === "numFmts" && tag === "numFmt") codes.set(Number(numFmtId), decodeEntities(formatCode));
      if (list === "cellXfs" && tag === "xf") ids.push(Number(numFmtId));
    },
    close(tag) {
      if (tag === list) list = "";
    },
  });
  return ids.map((id) => numberFormat(codes.get(id) ?? builtInCode(id), from1904));
}

function builtInCode(id: number): string {
  return BUILT_IN.find(({ first, last }) => id >= first && id <= last)?.code ?? "";
}

function numberFormat(code: string, from1904: boolean): NumberFormat {
  // A length of time stays a number, of days.
  const placeholders = ELAPSED_TIME.test(code) ? "" : code.replace(DECORATION, "");
  const asDate: NumberFormat = (serial) => dateText(serialToMilliseconds(serial, from1904));
  if (/[hs]/i.test(placeholders) && !/[dy]/i.test(placeholders)) {
    return (serial) =>
      serial >= 0 && serial < 1 ? timeText(Math.round(serial * MILLISECONDS_PER_DAY)) : asDate(serial);
  }
  if (/[dmy]/i.test(placeholders)) return asDate;
  if (/^00+$/.test(placeholders)) {
    // A code such as a postcode, which is shown with its leading zeros.
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(placeholders.length, "0") : value;
  }
  return (value) => value;
}

function serialToMilliseconds(serial: number, from1904: boolean): number {
  const epoch = from1904 ? UNIX_EPOCH.from1904 : UNIX_EPOCH.from1900;
  const leapDay = !from1904 && serial > 0 && serial < FALSE_LEAP_DAY ? 1 : 0;
  return Math.round((serial + leapDay - epoch) * MILLISECONDS_PER_DAY);
}
