// The content security policies. Whatever they do not name is forbidden.

import { createHash } from "node:crypto";

/**
 * @param {string[]} allowed directives
 * @returns {string}
 */
const policy = (...allowed) => ["default-src 'none'", ...allowed, "form-action 'none'", "base-uri 'none'"].join("; ");

/**
 * @param {string} text
 * @returns {string}
 */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * The engine's workers start from a blob, which this policy binds. 'self' is there for the service worker.
 * Frames are for the site's own pages, which show over an open analysis.
 */
export const SITE_POLICY = policy(
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "worker-src 'self' blob:",
  "frame-src 'self'",
);

/** A framed chart fetches its author's file from anywhere. It takes no file from its reader. */
export const CHART_FRAME_POLICY = SITE_POLICY.replace("connect-src 'self'", "connect-src *");

/**
 * @param {string} script the page's one inline script
 * @param {string} style its one inline style sheet
 * @returns {string}
 */
export function singleFilePolicy(script, style) {
  return policy(
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "connect-src 'none'",
    "worker-src blob:",
  );
}
