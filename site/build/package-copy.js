// Puts the package's files for browsers on the site, so that other pages can load them from it.

import { readdirSync, readFileSync } from "node:fs";

/** How the names start of the files in dist/ that no browser loads. */
const NOT_FOR_BROWSERS = /^(node|cli|types)/;

/** @returns {import("vite").Plugin} */
export function packageCopy() {
  const folder = new URL("../../dist/", import.meta.url);
  return {
    name: "package-copy",
    // Last, so that the steps before it see only the site's own files.
    generateBundle: {
      order: "post",
      handler() {
        const names = readdirSync(folder).filter((name) => !NOT_FOR_BROWSERS.test(name));
        for (const name of names) {
          this.emitFile({ type: "asset", fileName: `dist/${name}`, source: readFileSync(new URL(name, folder)) });
        }
      },
    },
  };
}
