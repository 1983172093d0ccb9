import type { Bytes } from "../../formats/file.js";
import type { AnswerMessage, Failure } from "../protocol.js";
import type { Environment } from "./environment.js";

interface Question {
  callId: number;
  resolve(data: Bytes): void;
  reject(failure: Failure): void;
}

/** The questions that this worker's calls have put to a helper or the caller, and that await an answer. */
export class Questions {
  readonly #environment: Environment;
  readonly #byTicket = new Map<number, Question>();
  #lastTicket = 0;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  ask(callId: number, to: number, data: Bytes): Promise<Bytes> {
    const ticket = ++this.#lastTicket;
    return new Promise((resolve, reject) => {
      this.#byTicket.set(ticket, { callId, resolve, reject });
      this.#environment.post({ type: "ask", id: callId, ticket, to, data });
    });
  }

  /** An answer that comes after its call has ended is dropped. */
  answer({ ticket, data, failure }: AnswerMessage): void {
    const question = this.#byTicket.get(ticket);
    this.#byTicket.delete(ticket);
    if (failure) question?.reject(failure);
    else question?.resolve(data ?? new Uint8Array());
  }

  /** Rejects a call's open questions, which frees the goroutines that still wait for them. */
  abandon(callId: number): void {
    for (const [ticket, question] of this.#byTicket) {
      if (question.callId !== callId) continue;
      question.reject({ code: "cancelled", message: "The call is over." });
      this.#byTicket.delete(ticket);
    }
  }
}
