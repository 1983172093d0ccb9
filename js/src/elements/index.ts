import { Explorer } from "./explorer/element.js";
import { Lesson } from "./lesson/element.js";

if (!customElements.get("importances-explorer")) customElements.define("importances-explorer", Explorer);
if (!customElements.get("importances-lesson")) customElements.define("importances-lesson", Lesson);
