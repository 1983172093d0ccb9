// The script of a browser's worker that can also read workbooks, Parquet and JSON.

import { openTyped } from "../../formats/readers/index.js";
import { serveInBrowser } from "./browser-serve.js";

serveInBrowser(openTyped);
