// The readers of typed files. They and their libraries are only in the worker that is started for such a file.

import type { OpenTyped } from "../typed.js";
import { CsvWriter } from "./csv-writer.js";
import { explainFailure } from "./failure.js";
import { openJson } from "./json.js";
import { openParquet } from "./parquet.js";
import { openWorkbook } from "./workbook.js";

const READERS = {
  workbook: { open: openWorkbook, noun: "workbook" },
  parquet: { open: openParquet, noun: "Parquet file" },
  json: { open: openJson, noun: "JSON file" },
};

export const openTyped: OpenTyped = async (format, request) => {
  const { open, noun } = READERS[format];
  const fail = (cause: unknown): never => {
    throw explainFailure(noun, cause);
  };
  return new CsvWriter(await open(request).catch(fail), fail);
};
