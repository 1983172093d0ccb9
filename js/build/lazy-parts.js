// Lets a page outlive a deploy that deletes the scripts which it has not loaded yet.
// Each lazy import gets a fallback on parts.js, whose name never changes, and which lists the parts of its own build.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, posix, resolve } from "node:path";
import { versionOf } from "./stamp.js";

/** The id of the entry that becomes parts.js. */
export const PARTS_ENTRY = "#parts";

const LAZY_IMPORT = /\bimport\("([^"]+)"\)/g;
/** The entry's own import is not lazy: it is made at once, so the two files are cached together. */
const ELEMENTS_ENTRY = resolve("js/src/elements/index.ts");
/** What an element and its content expect of each other. */
const ELEMENT_INTERFACES = ["js/src/elements/content.ts", "js/src/elements/types.ts"];
const FALLBACK = resolve("js/src/runtime/platform/browser-version.ts");

/**
 * @param {string} workerVersion
 * @returns {import("rolldown").Plugin}
 */
export function lazyParts(workerVersion) {
  const interfaceVersion = versionOf(...ELEMENT_INTERFACES.map((path) => readFileSync(path)));
  const importers = readdirSync("js/src", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts") && !path.endsWith(".d.ts"))
    .map((path) => resolve("js/src", path))
    .filter((path) => path !== ELEMENTS_ENTRY);

  /**
   * A part's name holds the version of what it must agree with, so that a page finds no part that it cannot use.
   * An element's content brings its own engine. A worker's text must suit the engine that the page already has.
   * @param {string} specifier
   * @returns {string}
   */
  function partName(specifier) {
    const version = specifier.startsWith("#") ? workerVersion : interfaceVersion;
    return JSON.stringify(`${posix.basename(specifier)} ${version}`);
  }

  /**
   * @param {string} importer
   * @returns {string[]} a line of parts.js for each of its lazy imports
   */
  function loadersOf(importer) {
    return Array.from(readFileSync(importer, "utf8").matchAll(LAZY_IMPORT), ([, specifier = ""]) => {
      const source = specifier.startsWith(".") ? resolve(dirname(importer), specifier) : specifier;
      return `${partName(specifier)}: () => import(${JSON.stringify(source)}),`;
    });
  }

  const partsId = `\0${PARTS_ENTRY}`;
  return {
    name: "lazy-parts",
    resolveId: (id) => (id === PARTS_ENTRY ? partsId : null),
    load: (id) => (id === partsId ? `export default {\n${importers.flatMap(loadersOf).join("\n")}\n};` : null),
    transform(code, id) {
      if (!importers.includes(id)) return null;
      const guarded = code.replace(
        LAZY_IMPORT,
        (call, specifier) => `${call}.catch((cause) => latestPart(${partName(specifier)}, cause))`,
      );
      return guarded === code ? null : `import { latestPart } from ${JSON.stringify(FALLBACK)};\n${guarded}`;
    },
  };
}

/**
 * Gives the elements' entry its own copy of what it imports. Otherwise a chunk that shares such a module would import
 * it from the entry, whose name has no hash, and could get another build's.
 * @returns {import("rolldown").Plugin}
 */
export function selfContainedEntry() {
  const suffix = "?entry.ts";
  return {
    name: "self-contained-entry",
    async resolveId(specifier, importer, { kind }) {
      if (importer !== ELEMENTS_ENTRY || kind !== "import-statement") return null;
      const module = await this.resolve(specifier, importer);
      return module && module.id + suffix;
    },
    load: (id) => (id.endsWith(suffix) ? readFileSync(id.slice(0, -suffix.length), "utf8") : null),
  };
}
