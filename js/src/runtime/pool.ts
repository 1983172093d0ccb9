import { platform } from "#platform";
import { Engine } from "./engine.js";
import type { Locations } from "./platform/platform.js";

/** WebAssembly memory never shrinks, so a worker that grew past this is ended, not kept for the next job. */
const KEPT_BYTES = 160e6;
const KEPT_MILLISECONDS = 30_000;

let locations: Locations = {};
let compiled: Promise<WebAssembly.Module> | undefined;
/** The workers without a job, each with a way to call off its end. */
const idle = new Map<Engine, () => void>();

/** Says where the engine's files are. Few hosts need it; call it before anything else. */
export function configure(where: Locations): void {
  locations = { ...locations, ...where };
  compiled = undefined;
}

/** The number of workers that a job may use unless told otherwise. */
export function usualWorkers(): number {
  return Math.min(platform.cores(), 8);
}

export async function acquire(): Promise<Engine> {
  for (const [engine, keep] of idle) {
    keep();
    idle.delete(engine);
    if (!engine.death) return engine;
  }
  compiled ??= platform.compile(locations.wasm).catch((error: unknown) => {
    compiled = undefined; // so that the next call tries again
    throw error;
  });
  return new Engine(await compiled, locations.worker);
}

export function release(engine: Engine): void {
  if (engine.death || engine.memory > KEPT_BYTES || idle.size >= usualWorkers()) {
    engine.end();
    return;
  }
  engine.hold(undefined);
  const retire = (): void => {
    idle.delete(engine);
    engine.end();
  };
  idle.set(engine, platform.later(retire, KEPT_MILLISECONDS));
}
