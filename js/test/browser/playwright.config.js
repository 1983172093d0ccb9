import { defineConfig } from "@playwright/test";
import { chromiumPath } from "../../build/browsers.js";

export default defineConfig({
  testMatch: "*.spec.js",
  outputDir: "../../../test-results",
  reporter: "list",
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: { executablePath: chromiumPath() } },
});
