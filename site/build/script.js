import { build } from "rolldown";

/**
 * Bundles a module and all that it imports into one script.
 * @param {string} input
 * @param {import("rolldown").OutputOptions} options
 * @returns {Promise<string>}
 */
export async function oneScript(input, options) {
  const { output } = await build({
    input,
    platform: "browser",
    write: false,
    output: { codeSplitting: false, ...options },
  });
  return output[0].code;
}
