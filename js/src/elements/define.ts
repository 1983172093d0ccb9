import { Chart } from "./chart/element.js";
import { Explorer } from "./explorer/element.js";
import { Lesson } from "./lesson/element.js";

// Sites that swap pages without a load may run the script again.
for (const [name, element] of Object.entries({ chart: Chart, explorer: Explorer, lesson: Lesson })) {
  if (!customElements.get(`importances-${name}`)) customElements.define(`importances-${name}`, element);
}
