import { offerSamples } from "./explorer.js";
import { keepAnalysisWhileBrowsing } from "./visit.js";

offerSamples(async (path) => {
  const response = await fetch(path).catch(() => undefined);
  if (!response?.ok) throw new Error("The sample could not be fetched. Check the connection, and try again.");
  return response.blob();
});
document.querySelector("importances-explorer")?.setAttribute("lessons", "learn/");
keepAnalysisWhileBrowsing();
