import { defineConfig } from "@playwright/test";
import { chromiumPath } from "../../build/browsers.js";

export default defineConfig({
  testMatch: "*.spec.js",
  globalSetup: "./pack.js",
  outputDir: "../../../.cache/host-results",
  reporter: "list",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    // No name resolves, so that a theme cannot reach outside.
    launchOptions: {
      executablePath: chromiumPath(),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
