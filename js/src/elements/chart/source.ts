// Where a chart's data comes from.

import { failedSource, hold } from "../../api/source.js";
import { ImportancesError } from "../../error.js";
import type { Source } from "../../index.js";
import { BrokenDownload, download } from "../../runtime/download.js";
import type { ChartElement } from "../types.js";

/** The bytes of each response and stream that a chart was given. Those can be read only once. */
const alreadyRead = new WeakMap<object, Promise<Source>>();

async function fetchFile(src: string, signal: AbortSignal): Promise<Blob> {
  const read = async (response: Response): Promise<Blob> => {
    if (response.ok) return response.blob();
    const message = `${src} could not be fetched: the server answered ${response.status}. Check src.`;
    throw new ImportancesError("unreadable", message);
  };
  try {
    return await download(src, read, signal);
  } catch (cause) {
    if (cause instanceof ImportancesError) throw cause;
    const advice = "If it is on another site, that site must allow it (CORS), and so must this page's policy.";
    const ending = cause instanceof BrokenDownload ? `: ${cause.message}.` : `. Check the connection. ${advice}`;
    throw new ImportancesError("unreadable", `${src} could not be fetched${ending}`, { cause });
  }
}

async function readWhole(data: Source): Promise<Source> {
  // No signal stops this, since the next ranking needs the same bytes.
  const held = await hold(data, undefined).catch((cause: unknown) => Promise.reject(failedSource(cause)));
  return held.type === "blob" ? held.blob : data;
}

/** The same data in a form that can be ranked again when an attribute changes. */
async function reusable(data: Source): Promise<Source> {
  if (typeof data !== "object") return data;
  const isReadOnce = data instanceof Response || data instanceof ReadableStream || Symbol.asyncIterator in data;
  if (!isReadOnce) return data;
  const bytes = alreadyRead.get(data) ?? readWhole(data);
  alreadyRead.set(data, bytes);
  return bytes;
}

/** Takes the first line's indentation off every line, since CSV inside HTML is indented with the HTML. */
function dedent(text: string): string {
  const indentation = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  return text.replace(new RegExp(`^${indentation}`, "gm"), "");
}

/** The chart's `data`, or else the file at its `src`, or else its own text. */
export async function sourceOf(chart: ChartElement, signal: AbortSignal): Promise<Source> {
  if (chart.data !== undefined && chart.data !== null) return reusable(chart.data);
  if (chart.src) return fetchFile(chart.src, signal);
  const text = chart.textContent ?? "";
  if (text.trim() === "") {
    const message = "This chart has no data. Give it src, CSV text inside it, or its data property.";
    throw new ImportancesError("bad-source", message);
  }
  return dedent(text);
}
