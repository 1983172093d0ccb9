// Runs the Go program in a worker, and turns the worker's messages into its calls.

import "#wasm-exec";
import { messageOf } from "../../error.js";
import type { CallMessage, HeldSource, ToWorker } from "../protocol.js";
import type { Environment } from "./environment.js";
import { Host } from "./host.js";
import { Questions } from "./questions.js";

/** Starts a call in the Go program, and returns the function that cancels it. */
type StartCall = (host: Host) => () => void;

/** Has the Go program free its table. The caller's ids start at 1, so this one is never in use. */
const FORGET: CallMessage = { type: "call", id: 0, operation: "forget", data: new Uint8Array(), helpers: 0 };

/** Returns the handler for the worker's messages, of which the first must be "start". */
export function serve(environment: Environment): (message: ToWorker) => void {
  let starting: Promise<Program>;

  function reportDeath(cause: unknown): void {
    environment.post({ type: "died", reason: messageOf(cause) });
  }

  async function handle(message: ToWorker): Promise<void> {
    if (message.type === "start") starting = startProgram(message.module, environment, reportDeath);
    // Messages that come while the program starts wait here, and keep their order.
    const program = await starting;
    program.receive(message);
  }

  return (message) => void handle(message).catch(reportDeath);
}

async function startProgram(
  module: WebAssembly.Module,
  environment: Environment,
  reportDeath: (cause: unknown) => void,
): Promise<Program> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const memory = instance.exports.mem as WebAssembly.Memory;
  const startCall = await new Promise<StartCall>((resolve) => {
    // The Go program's main function calls this global, and then never returns.
    Object.assign(globalThis, { importancesReady: resolve });
    go.run(instance).then(() => reportDeath("the engine ended, probably for lack of memory"), reportDeath);
  });
  return new Program(environment, memory, startCall);
}

/** The running Go program, with the calls that are under way in it. */
class Program {
  readonly #environment: Environment;
  readonly #memory: WebAssembly.Memory;
  readonly #startCall: StartCall;
  readonly #questions: Questions;
  /** For each call's id, the function that cancels it. */
  readonly #cancellers = new Map<number, () => void>();
  #source: HeldSource | undefined;

  constructor(environment: Environment, memory: WebAssembly.Memory, startCall: StartCall) {
    this.#environment = environment;
    this.#memory = memory;
    this.#startCall = startCall;
    this.#questions = new Questions(environment);
  }

  receive(message: ToWorker): void {
    switch (message.type) {
      case "hold":
        this.#source = message.source;
        if (!message.source) this.#start(FORGET);
        break;
      case "call":
        this.#start(message);
        break;
      case "cancel":
        this.#cancel(message.id);
        break;
      case "answer":
        this.#questions.answer(message);
        break;
    }
  }

  #start(call: CallMessage): void {
    // The closures below take only the id, so that they do not keep the call's data alive.
    const { id } = call;
    const host = new Host(call, {
      environment: id === FORGET.id ? silenced(this.#environment) : this.#environment,
      memory: this.#memory,
      source: () => this.#source,
      ask: (to, data) => this.#questions.ask(id, to, data),
      onSettled: () => this.#finish(id),
    });
    this.#cancellers.set(id, this.#startCall(host));
  }

  #cancel(id: number): void {
    this.#cancellers.get(id)?.();
    this.#cancellers.delete(id);
  }

  /** Lets go of a call that has ended. Go frees what it keeps for a call when that is cancelled. */
  #finish(id: number): void {
    // This waits, because a quick call ends before `#start` has its canceller.
    queueMicrotask(() => this.#cancel(id));
    this.#questions.abandon(id);
  }
}

/** An environment for a call whose answer nobody waits for. */
function silenced(environment: Environment): Environment {
  return { ...environment, post() {} };
}
