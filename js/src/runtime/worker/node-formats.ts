// The script of Node's worker that can also read workbooks, Parquet and JSON.

import { openTyped } from "../../formats/readers/index.js";
import { serveInNode } from "./node-serve.js";

serveInNode(openTyped);
