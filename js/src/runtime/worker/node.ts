// The script of Node's usual worker.

import { serveInNode } from "./node-serve.js";

serveInNode();
