import { join } from "node:path";
import { defineConfig } from "vite";
import { course } from "./build/course.js";
import { layout, pages } from "./build/layout.js";
import { MANUAL_PAGES, manual } from "./build/manual.js";
import { offline } from "./build/offline.js";
import { packageCopy } from "./build/package-copy.js";
import { preload } from "./build/preload.js";
import { sampleFiles } from "./build/samples.js";
import { singleFile } from "./build/single.js";

const root = import.meta.dirname;

export default defineConfig({
  base: "./",
  build: {
    // The policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: [...pages(root).map((page) => join(root, page)), ...MANUAL_PAGES] },
  },
  plugins: [manual(), course(), layout(), preload(), sampleFiles(), singleFile(root), offline(), packageCopy()],
});
