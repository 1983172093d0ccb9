import { defineConfig } from "vite";
import { samples } from "./samples.js";

export default defineConfig({
  base: "./",
  plugins: [
    {
      name: "samples",
      generateBundle() {
        for (const [name, source] of Object.entries(samples()))
          this.emitFile({ type: "asset", fileName: `samples/${name}`, source });
      },
    },
  ],
});
