// Packs the package once, for every test.

import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHECKOUT, follow, write } from "./recipes.js";

export default async function pack() {
  const scratch = await mkdtemp(join(tmpdir(), "importances-hosts-"));
  // npm runs `prepare` as it packs. In this copy, which is built already, that has nothing to do.
  const built = join(scratch, "built");
  for (const name of ["package.json", "README.md", "LICENSE", "dist"]) {
    await cp(join(CHECKOUT, name), join(built, name), { recursive: true });
  }
  await write(built, "Makefile", "package:\n");
  await follow("From a tarball", scratch, { CHECKOUT: built });
  process.env.HOSTS_SCRATCH = scratch;
  return () => rm(scratch, { recursive: true });
}
