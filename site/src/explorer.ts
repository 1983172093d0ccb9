import "importances/elements";
import { SAMPLES } from "./samples.js";

/** Gives the page's explorer its samples, and opens the one that the URL names. */
export function offerSamples(read: (path: string) => Promise<Blob>): void {
  const explorer = document.querySelector("importances-explorer");
  if (!explorer) return;
  const samples = SAMPLES.map((sample) => ({ ...sample, load: () => read(`samples/${sample.id}.csv`) }));
  Object.assign(explorer, { samples });
  const asked = new URLSearchParams(location.search).get("sample");
  const sample = SAMPLES.find(({ id }) => id === asked);
  if (sample) explorer.setAttribute("sample", sample.id);
}
