// The script of a browser's usual worker.

import { serveInBrowser } from "./browser-serve.js";

serveInBrowser();
