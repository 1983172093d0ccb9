import { mkdir, readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { onPath } from "../../build/browsers.js";
import { test } from "./fixtures.js";
import { follow, run, write } from "./recipes.js";

async function expectRanking(folder, env) {
  expect(await follow("Node", folder, env)).toBe("signal\n");
  const [, best] = (await readFile(join(folder, "scores.csv"), "utf8")).split("\n");
  expect(best.split(",")).toContain("signal");
}

test("the tarball installs and ranks with no Go", async ({ empty }) => {
  const PATH = join(empty, "bin");
  await mkdir(PATH);
  for (const name of ["node", "npm", "npx", "sh"]) await symlink(onPath(name), join(PATH, name));
  await expect(run("go version", empty, { PATH })).rejects.toThrow(/not found/);
  await follow("Into a project", empty, { PATH });
  await expectRanking(empty, { PATH });
});

test("a linked checkout ranks", async ({ empty }) => {
  await follow("From a checkout", empty, { CHECKOUT: join(process.env.HOSTS_SCRATCH, "built") });
  await expectRanking(empty);
});

test("the last commit builds from a git URL, and ranks", async ({ empty }) => {
  test.setTimeout(600_000);
  await follow("From a git URL", empty);
  await expectRanking(empty);
});

test("importing in Node sets no global and leaves nothing running", async ({ project }) => {
  const script = `
    const before = new Set(Reflect.ownKeys(globalThis));
    await import("importances");
    await import("importances/elements");
    process.on("exit", () => console.log(Reflect.ownKeys(globalThis).filter((key) => !before.has(key))));`;
  await write(project, "render.mjs", script);
  expect(await run("node render.mjs", project)).toBe("[]\n");
});

const CONSUMER = `
  import { rank, type Report } from "importances";
  import "importances/elements";

  const report: Report = await rank("a,y", { target: "y" });
  export const best: string | undefined = report.features[0]?.name;
  // @ts-expect-error A target is a name.
  await rank("a,y", { target: 1 });

  const chart = document.createElement("importances-chart");
  export const drawn: Report | undefined = chart.report;
  document.body.append(chart, document.createElement("importances-explorer"));
  chart.addEventListener("click", () => chart.remove());
  // @ts-expect-error There is no such topic.
  document.createElement("importances-lesson").topic = "astrology";`;

for (const module of ["nodenext", "preserve"]) {
  test(`the types compile in a strict project whose module is ${module}`, async ({ project }) => {
    const compilerOptions = {
      module,
      target: "es2022",
      types: [],
      strict: true,
      exactOptionalPropertyTypes: true,
      skipLibCheck: false,
      noEmit: true,
    };
    await write(project, "tsconfig.json", JSON.stringify({ compilerOptions, files: ["main.mts"] }));
    await write(project, "main.mts", CONSUMER);
    expect(await run('"$CHECKOUT/node_modules/.bin/tsc"', project)).toBe("");
  });
}

test("another Go module uses core on plain Go 1.26", async ({ empty }) => {
  test.setTimeout(300_000);
  const local = await run("go env GOVERSION", empty, { GOTOOLCHAIN: "local" });
  const env = { GOTOOLCHAIN: local.startsWith("go1.26") ? "local" : "go1.26.8", GOEXPERIMENT: "" };
  expect(await follow("Go", empty, env)).toBe("1.5 bits\n");
  // The report depends on the readers and on every metric.
  await run("go build -mod=mod importances/core/report", empty, env);
});
