// Puts the package's files for browsers on the site, so that other pages can load them from it.

import { readdirSync, readFileSync } from "node:fs";

/** @returns {import("vite").Plugin} */
export function packageCopy() {
  const folder = new URL("../../dist/", import.meta.url);
  return {
    name: "package-copy",
    // Last, so that the steps before it see only the site's own files.
    generateBundle: {
      order: "post",
      handler() {
        for (const name of readdirSync(folder).filter((found) => !/^(node|cli|types)/.test(found))) {
          this.emitFile({ type: "asset", fileName: `dist/${name}`, source: readFileSync(new URL(name, folder)) });
        }
      },
    },
  };
}
