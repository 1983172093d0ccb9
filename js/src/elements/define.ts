import { Chart } from "./chart/element.js";
import { Explorer } from "./explorer/element.js";
import { Lesson } from "./lesson/element.js";

const ELEMENTS = {
  "importances-chart": Chart,
  "importances-explorer": Explorer,
  "importances-lesson": Lesson,
};

for (const [name, element] of Object.entries(ELEMENTS)) {
  // Sites that swap pages without a load may run the script again.
  if (!customElements.get(name)) customElements.define(name, element);
}
