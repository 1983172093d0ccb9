// Reads an .xlsx workbook: finds its parts, and chooses the sheet.

import type { Note } from "../../types.gen.js";
import type { Cell, TypedRequest, TypedTable } from "../typed.js";
import { Archive, decodeEntities, localName } from "./archive.js";
import { count, noRows, notATable } from "./failure.js";
import { readNumberFormats } from "./number-formats.js";
import { readSharedStrings, SheetCells } from "./sheet.js";

/** A link from one part to another. Its type is the last word of a URI, such as "worksheet". */
interface Relationship {
  id: string;
  type: string;
  path: string;
}

interface Sheet {
  name: string;
  path: string;
  hidden: boolean;
}

interface Workbook {
  sheets: Sheet[];
  relationships: Relationship[];
  /** Whether dates are counted from 1904, as on old Macs. */
  from1904: boolean;
}

/** The start of a cell's value, or of its own text. */
const VALUE_TAG = /<(?:\w+:)?(?:v|is)>/g;

export async function openWorkbook({ file, sheet: wanted, onProgress }: TypedRequest): Promise<TypedTable> {
  const archive = await Archive.open(file);
  const workbook = await readWorkbook(archive);
  const sheets = workbook.sheets.map(({ name }) => name);
  const sheet = wanted
    ? workbook.sheets.find(({ name }) => name === wanted)
    : await mainSheet(archive, workbook.sheets);
  // The engine words the error for an unknown name, as it does for a column's.
  if (!sheet) return { facts: { named: false, sheets }, rows: 0, batches: () => [] };

  const cells = await readCells(archive, workbook, sheet, onProgress);
  const notes = cells.unsavedFormulas > 0 ? [unsavedFormulasNote(cells.unsavedFormulas)] : [];
  if (cells.rows.length === 0) throw noRows(`The sheet ${JSON.stringify(sheet.name)}`);
  const facts = { named: false, sheets, sheet: sheet.name, notes };
  return { facts, rows: cells.rows.length, batches: () => rowsOf(cells) };
}

async function readWorkbook(archive: Archive): Promise<Workbook> {
  const path = pathOf(await readRelationships(archive, ""), "officeDocument");
  if (!path?.endsWith(".xml")) throw otherArchive(archive, path);

  const relationships = await readRelationships(archive, path);
  const worksheets = new Map(
    relationships.filter(({ type }) => type === "worksheet").map(({ id, path }) => [id, path]),
  );
  const workbook: Workbook = { sheets: [], relationships, from1904: false };
  await archive.readXml(path, {
    open(tag, getAttributes) {
      const attributes = getAttributes();
      if (tag === "workbookPr") workbook.from1904 ||= ["1", "true"].includes(attributes.date1904 ?? "");
      if (tag !== "sheet") return;
      const [, id = ""] = Object.entries(attributes).find(([name]) => localName(name) === "id") ?? [];
      // A sheet that is one chart is no worksheet.
      const path = worksheets.get(id);
      const hidden = (attributes.state ?? "visible") !== "visible";
      if (path) workbook.sheets.push({ name: decodeEntities(attributes.name), path, hidden });
    },
  });
  if (workbook.sheets.length === 0) {
    throw notATable("This file is an Office document without a sheet of cells. Choose a workbook or a CSV file.");
  }
  return workbook;
}

/** Says what to do with a zip archive that is no .xlsx workbook. */
function otherArchive(archive: Archive, mainPart: string | undefined): Error {
  const advice = "Open it, and save it as .xlsx or as CSV.";
  if (mainPart) return notATable(`This file is a binary Excel workbook (.xlsb). ${advice}`);
  if (archive.has("content.xml")) return notATable(`This file is an OpenDocument file, such as .ods. ${advice}`);
  return notATable("This file is a zip archive, not a workbook. Unzip it, and choose the table inside.");
}

/** Reads the links from a part or, for the path "", from the archive itself. */
async function readRelationships(archive: Archive, from: string): Promise<Relationship[]> {
  const list = from.replace(/[^/]*$/, "_rels/$&.rels");
  const relationships: Relationship[] = [];
  if (!archive.has(list)) return relationships;
  await archive.readXml(list, {
    open(tag, attributes) {
      const { Id: id = "", Type: uri = "", Target: target, TargetMode: mode } = attributes();
      if (tag !== "Relationship" || mode === "External") return;
      // A target is relative to its part, as a link is to its page.
      const { pathname } = new URL(decodeEntities(target), `file:///${from}`);
      const type = uri.slice(uri.lastIndexOf("/") + 1);
      relationships.push({ id, type, path: decodeURIComponent(pathname.slice(1)) });
    },
  });
  return relationships;
}

function pathOf(relationships: Relationship[], type: string): string | undefined {
  return relationships.find((relationship) => relationship.type === type)?.path;
}

/** The main table is taken to be on the visible sheet with the most values, and the first of those. */
async function mainSheet(archive: Archive, sheets: Sheet[]): Promise<Sheet | undefined> {
  const visible = sheets.filter(({ hidden }) => !hidden);
  if (visible.length <= 1) return visible[0] ?? sheets[0];
  archive.checkSize(visible.map(({ path }) => path));
  let best = { sheet: visible[0], values: 0 };
  for (const sheet of visible) {
    const values = await countValues(archive, sheet);
    if (values > best.values) best = { sheet, values };
  }
  return best.sheet;
}

/** Counts tags without parsing the XML, which is several times quicker. */
async function countValues(archive: Archive, sheet: Sheet): Promise<number> {
  const longestTag = 32;
  let values = 0;
  let unfinished = "";
  await archive.readText(sheet.path, (chunk) => {
    const text = unfinished + chunk;
    values += text.match(VALUE_TAG)?.length ?? 0;
    unfinished = /<[^<>]*$/.exec(text.slice(-longestTag))?.[0] ?? "";
  });
  return values;
}

async function readCells(
  archive: Archive,
  { relationships, from1904 }: Workbook,
  sheet: Sheet,
  onProgress: (fraction: number) => void,
): Promise<SheetCells> {
  const stringsPath = pathOf(relationships, "sharedStrings");
  const stylesPath = pathOf(relationships, "styles");
  // Some programs link to shared strings that they never write, as no cell needs them.
  const hasStrings = stringsPath !== undefined && archive.has(stringsPath);
  archive.checkSize(hasStrings ? [sheet.path, stringsPath] : [sheet.path]);
  const strings = hasStrings ? await readSharedStrings(archive, stringsPath) : [];
  const formats = stylesPath ? await readNumberFormats(archive, stylesPath, from1904) : [];
  const cells = new SheetCells(strings, formats);
  await archive.readXml(sheet.path, cells, onProgress);
  return cells;
}

/** Gives every row the same width. Empty rows stay, as blank lines, so that a line's number is its row's. */
function* rowsOf({ rows, firstColumn, endColumn }: SheetCells): Generator<Cell[][]> {
  yield Array.from(rows, (row) => {
    if (!row) return [];
    row.length = endColumn;
    return firstColumn === 0 ? row : row.slice(firstColumn);
  });
}

function unsavedFormulasNote(formulas: number): Note {
  const message =
    `Formulas that were saved without their results count as missing: this sheet has ${count(formulas)}. ` +
    "Open the workbook in a spreadsheet program, and save it again.";
  return { code: "unsaved-formulas", message };
}
