import { Explorer } from "./explorer.js";

if (!customElements.get("importances-explorer")) customElements.define("importances-explorer", Explorer);
