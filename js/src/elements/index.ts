import { Explorer } from "./explorer/element.js";

if (!customElements.get("importances-explorer")) customElements.define("importances-explorer", Explorer);
