import type { Progress } from "../../../index.js";

/** The options through which a job's calls report their progress and are cancelled. */
export interface JobControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export type Job = (control: JobControl) => Promise<void>;

export interface JobListener {
  started(): void;
  /** Called when the progress changes, and when a job ends. */
  changed(): void;
  /** Called with a job's error. The signal says whether the job had been cancelled. */
  failed(error: unknown, signal: AbortSignal): Promise<void>;
}

/** The work under way: whether there is any, how far it is, and a way to cancel it all. */
export class Jobs {
  progress: Progress | undefined;

  readonly #listener: JobListener;
  #controller = new AbortController();
  #running = 0;
  readonly #startedNames = new Set<string>();

  constructor(listener: JobListener) {
    this.#listener = listener;
  }

  get busy(): boolean {
    return this.#running > 0;
  }

  cancel(): void {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#startedNames.clear();
  }

  /** Runs a job, unless one of this name has started since the last cancellation. */
  runOnce(name: string, job: Job): void {
    if (this.#startedNames.has(name)) return;
    this.#startedNames.add(name);
    void this.run(job);
  }

  /** Resolves when the job ends, even if it fails. */
  async run(job: Job): Promise<void> {
    const { signal } = this.#controller;
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      this.#listener.changed();
    };
    this.#running++;
    this.#listener.started();
    try {
      await job({ signal, onProgress });
    } catch (error) {
      await this.#listener.failed(error, signal);
    }
    this.#running--;
    if (!this.busy) this.progress = undefined;
    this.#listener.changed();
  }
}
