// A workbook's container: a zip archive of XML parts, which are streamed and never held whole.

import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Parser } from "saxen";
import type { StoredFile } from "../file.js";
import { count, notATable, tooLarge } from "./failure.js";

// These are judgements.

/** All the XML that is read of one workbook. It takes about a minute, and is some 25 million cells. */
const MAX_XML_BYTES = 1e9;
/** Sheets shrink up to about 50 times. A large part that has shrunk far more is a zip bomb. */
const BOMB = { ratio: 300, bytes: 20e6 };
/** The most text between two tags. A cell holds 32,767 characters. */
const MAX_CHARACTERS_BETWEEN_TAGS = 4e6;

export type Attributes = Record<string, string | undefined>;

/** Hears of a part's XML. Tags come without their namespace's prefix. */
export interface XmlListener {
  open(tag: string, attributes: () => Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

class FileReader extends Reader<StoredFile> {
  readonly #file: StoredFile;

  constructor(file: StoredFile) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return this.#file.read(Math.min(start, this.size), Math.min(start + length, this.size));
  }
}

export class Archive {
  /** By path in lower case, since a workbook's references ignore case. */
  readonly #entries: Map<string, FileEntry>;

  private constructor(entries: FileEntry[]) {
    this.#entries = new Map(entries.map((entry) => [entry.filename.replaceAll("\\", "/").toLowerCase(), entry]));
  }

  static async open(file: StoredFile): Promise<Archive> {
    const zip = new ZipReader(new FileReader(file), { useWebWorkers: false, checkCrc32: true });
    const entries = await zip.getEntries();
    if (entries.some((entry) => entry.encrypted)) {
      throw notATable("This zip archive is protected by a password. Unzip it, and choose the table inside.");
    }
    return new Archive(entries.filter((entry) => !entry.directory));
  }

  has(path: string): boolean {
    return this.#entries.has(path.toLowerCase());
  }

  /** Refuses parts that are too large together, by their stated sizes. The zip library holds each part to that. */
  checkSize(paths: string[]): void {
    const entries = paths.map((path) => this.#entry(path));
    const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    if (total > MAX_XML_BYTES) throw tooLarge(`The workbook unpacks to more than ${count(MAX_XML_BYTES / 1e6)} MB`);
    for (const { uncompressedSize, compressedSize } of entries) {
      if (uncompressedSize > Math.max(BOMB.bytes, BOMB.ratio * compressedSize)) {
        throw tooLarge(`A part of the workbook unpacks to more than ${BOMB.ratio} times its size`);
      }
    }
  }

  /** Hands on a part's text in chunks, each with the fraction that is done. */
  async readText(path: string, take: (text: string, fraction: number) => void): Promise<void> {
    this.checkSize([path]);
    const entry = this.#entry(path);
    const decoder = new TextDecoder();
    let bytes = 0;
    const write = (chunk: Uint8Array): void => {
      bytes += chunk.length;
      take(decoder.decode(chunk, { stream: true }), bytes / entry.uncompressedSize);
    };
    await entry.getData(new WritableStream({ write }));
  }

  async readXml(path: string, listener: XmlListener, onProgress?: (fraction: number) => void): Promise<void> {
    let sinceTag = 0;
    const parser = new Parser();
    parser.on("openTag", (tag, attributes) => {
      sinceTag = 0;
      listener.open(localName(tag), attributes);
    });
    parser.on("closeTag", (tag) => listener.close?.(localName(tag)));
    parser.on("text", (text) => listener.text?.(decodeEntities(text)));
    parser.on("cdata", (text) => listener.text?.(text));
    await this.readText(path, (text, fraction) => {
      if (sinceTag > MAX_CHARACTERS_BETWEEN_TAGS) throw new Error("a cell has no end");
      sinceTag += text.length;
      parser.write(text);
      onProgress?.(fraction);
    });
    parser.end();
  }

  #entry(path: string): FileEntry {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) throw new Error(`it lacks ${path}`);
    return entry;
  }
}

export function localName(name: string): string {
  const colon = name.indexOf(":");
  return colon < 0 ? name : name.slice(colon + 1);
}

const NAMED_ENTITIES: Attributes = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The parser's own function for this garbles characters beyond 16 bits, such as emoji. */
export function decodeEntities(text = ""): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:#(x[\da-fA-F]+|\d+)|(amp|lt|gt|quot|apos));/g, (_, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(`0${code}`)) : String(NAMED_ENTITIES[name]),
  );
}
