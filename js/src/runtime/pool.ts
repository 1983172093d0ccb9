// Compiles the engine once, and keeps finished workers for a while, since starting one takes longer than a small job.

import { platform } from "#platform";
import { Engine } from "./engine.js";
import type { Locations } from "./platform/platform.js";
import { workerScript } from "./scripts.js";

// These three are judgements. Each trades memory that is held against time that is saved.

/** WebAssembly memory never shrinks, so a worker that grew past this is ended, not kept for the next job. */
const MAX_IDLE_BYTES = 160e6;
/** How long a worker waits for another job. */
const MAX_IDLE_MILLISECONDS = 30_000;
/** Every helper gets its own copy of a task's input, so not every core of a large machine is used. */
const MAX_DEFAULT_WORKERS = 8;

let locations: Locations = {};
let compiled: Promise<WebAssembly.Module> | undefined;
/** The workers without a job, each with the function that cancels the timer which would end it. */
const idle = new Map<Engine, () => void>();

/** Says where the engine's files are. Few hosts need it; call it before anything else. */
export function configure(where: Locations): void {
  locations = { ...locations, ...where };
  compiled = undefined;
}

/** The number of workers that a job may use unless told otherwise. */
export function defaultWorkers(): number {
  return Math.min(platform.cores(), MAX_DEFAULT_WORKERS);
}

/** Takes an idle worker, or starts one. Give it back with `release`. */
export async function acquire(withReaders = false): Promise<Engine> {
  for (const [engine, cancelTimer] of idle) {
    if (withReaders && !engine.hasReaders) continue;
    cancelTimer();
    idle.delete(engine);
    if (engine.running) return engine;
  }
  const [module, script] = await Promise.all([compileOnce(), workerScript(withReaders, locations.worker)]);
  return new Engine(module, script, withReaders);
}

export function release(engine: Engine): void {
  if (!isWorthKeeping(engine)) {
    engine.end();
    return;
  }
  engine.hold(undefined);
  const cancelTimer = platform.later(() => {
    idle.delete(engine);
    engine.end();
  }, MAX_IDLE_MILLISECONDS);
  idle.set(engine, cancelTimer);
}

function isWorthKeeping(engine: Engine): boolean {
  return engine.running && engine.memoryBytes <= MAX_IDLE_BYTES && idle.size < defaultWorkers();
}

function compileOnce(): Promise<WebAssembly.Module> {
  compiled ??= platform.compile(locations.wasm).catch((error: unknown) => {
    // A failure is not remembered, so that the next call tries again.
    compiled = undefined;
    throw error;
  });
  return compiled;
}
