// Builds the whole analysis page as one file that needs no server.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { constants, gzipSync } from "node:zlib";
import { singleFilePolicy } from "./policy.js";
import { oneScript } from "./script.js";
import { siteDocument } from "./shell.js";

export const SINGLE_FILE = "importances.html";

/**
 * A block of data, which browsers do not run, for src/single.ts to unpack.
 * @param {string} id
 * @param {string | Uint8Array} content
 * @returns {string}
 */
function dataBlock(id, content) {
  const base64 = gzipSync(content, { level: constants.Z_BEST_COMPRESSION }).toString("base64");
  return `<script type="text/plain" id="${id}">${base64}</script>\n`;
}

/**
 * The notices that the licences of the bundled code ask every copy to carry.
 * @param {string} root
 * @returns {string}
 */
function notices(root) {
  const text = readFileSync(join(root, "../dist/LICENSES.txt"), "utf8");
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<details class="notices"><summary>Licences and notices</summary><pre><code>${escaped}</code></pre></details>`;
}

/**
 * @param {string} root
 * @param {import("rolldown").OutputAsset[]} assets of the site
 * @returns {Promise<string>}
 */
async function assemble(root, assets) {
  const code = await oneScript(join(root, "src/single.ts"), { format: "esm", minify: true });
  // The HTML parser would act on these, even inside a string.
  const script = code.replace(/<(?=\/script|!--)/gi, "\\x3C");
  const index = String(assets.find(({ fileName }) => fileName === "index.html")?.source);
  const style = assets
    .filter(({ fileName }) => fileName.endsWith(".css") && index.includes(fileName))
    .map(({ source }) => source)
    .join("");
  const blocks = assets.flatMap(({ fileName, source }) => {
    if (fileName.endsWith(".wasm")) return dataBlock("engine", source);
    return fileName.startsWith("samples/") ? dataBlock(fileName, source) : [];
  });
  // The page loses its links to scripts, since the one inline script replaces them.
  const page = readFileSync(join(root, "index.html"), "utf8").replace(/<script\b[^>]*><\/script>/g, "");
  return siteDocument(`${page}${blocks.join("")}<script type="module">${script}</script>`, {
    policy: singleFilePolicy(script, style),
    icon: `data:image/svg+xml;base64,${readFileSync(join(root, "src/icon.svg"), "base64")}`,
    home: "#content",
    head: `<style>${style}</style>`,
    nav: "<p>Offline copy</p>",
    footer: `<p>This one file is the whole program. The policy at the top of its source forbids connections.</p>
<p>It does not update itself · MIT licence</p>
${notices(root)}`,
  });
}

/**
 * @param {string} root
 * @returns {import("vite").Plugin}
 */
export function singleFile(root) {
  return {
    name: "single-file",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const assets = Object.values(bundle).filter((file) => file.type === "asset");
        this.emitFile({ type: "asset", fileName: SINGLE_FILE, source: await assemble(root, assets) });
      },
    },
  };
}
