import type { StoredFile } from "../../formats/file.js";
import type { Gunzip } from "../../formats/gzip.js";
import type { OpenTyped } from "../../formats/typed.js";
import type { DiskPath, FromWorker } from "../protocol.js";

/** What differs between a browser's worker and Node's. */
export interface Environment {
  post(message: FromWorker): void;
  /** Resolves once the messages that are waiting, such as a cancellation, have been delivered. */
  pause(): Promise<void>;
  openPath(file: DiskPath): StoredFile;
  gunzip: Gunzip;
  /** Only the larger of the two worker scripts has it. */
  openTyped: OpenTyped | undefined;
}
