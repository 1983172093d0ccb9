import "#wasm-exec";
import { messageOf } from "../../error.js";
import type { Bytes, Failure, FromWorker, ToWorker } from "../protocol.js";
import { Host, type Surroundings } from "./host.js";

/** Starts a call in the Go program, and returns the way to cancel it. */
type Start = (host: Host) => () => void;

type Basics = Pick<Surroundings, "post" | "pause" | "openPath">;

/** Runs the Go program in this worker. Returns the handler for the worker's messages. */
export function serve(basics: Basics): (message: ToWorker) => void {
  const cancels = new Map<number, () => void>();
  const asked = new Map<number, { id: number; resolve(data: Bytes): void; reject(failure: Failure): void }>();
  let lastTicket = 0;
  let running: Promise<{ start: Start; around: Surroundings }>;

  const died = (cause: unknown): void => basics.post({ type: "died", reason: messageOf(cause) } satisfies FromWorker);

  function ask(id: number, to: number, data: Bytes): Promise<Bytes> {
    return new Promise((resolve, reject) => {
      asked.set(++lastTicket, { id, resolve, reject });
      basics.post({ type: "ask", id, ticket: lastTicket, to, data });
    });
  }

  /** Lets go of a call, and of the goroutines that still wait for a helper on its behalf. */
  function finish(id: number): void {
    queueMicrotask(() => {
      cancels.get(id)?.();
      cancels.delete(id);
    });
    for (const [ticket, question] of asked) {
      if (question.id !== id) continue;
      question.reject({ code: "cancelled", message: "The call is over." });
      asked.delete(ticket);
    }
  }

  async function boot(module: WebAssembly.Module): typeof running {
    const go = new Go();
    const instance = await WebAssembly.instantiate(module, go.importObject);
    const around = { ...basics, memory: instance.exports.mem as WebAssembly.Memory, source: undefined, ask, finish };
    return new Promise((resolve) => {
      Object.assign(globalThis, { importancesReady: (start: Start) => resolve({ start, around }) });
      go.run(instance).then(() => died("the engine ended, probably for lack of memory"), died);
    });
  }

  async function handle(message: ToWorker): Promise<void> {
    if (message.type === "start") running = boot(message.module);
    const { start, around } = await running;
    if (message.type === "hold") {
      around.source = message.source;
      if (!message.source) cancels.set(0, start(new Host({ ...around, post() {} }, 0, "forget", new Uint8Array(), 0)));
    } else if (message.type === "call") {
      cancels.set(message.id, start(new Host(around, message.id, message.operation, message.data, message.helpers)));
    } else if (message.type === "cancel") {
      cancels.get(message.id)?.();
      cancels.delete(message.id);
    } else if (message.type === "answer") {
      const question = asked.get(message.ticket);
      asked.delete(message.ticket);
      if (message.failure) question?.reject(message.failure);
      else question?.resolve(message.data ?? new Uint8Array());
    }
  }

  return (message) => void handle(message).catch(died);
}
