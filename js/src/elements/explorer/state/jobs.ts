import type { Progress } from "../../../index.js";

/** The options through which a job's calls report their progress and are cancelled. */
export interface JobControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export type Job = (control: JobControl) => Promise<void>;

export interface JobListener {
  /** Called when a job starts or ends, and when the progress changes. */
  changed(): void;
  /** Called with a job's error. The signal says whether the job had been cancelled. */
  failed(name: string, error: unknown, signal: AbortSignal): Promise<void>;
}

/** The work under way, by name: whether there is any, how far it is, and a way to cancel it. */
export class Jobs {
  progress: Progress | undefined;

  readonly #listener: JobListener;
  readonly #running = new Map<string, AbortController>();

  constructor(listener: JobListener) {
    this.#listener = listener;
  }

  get busy(): boolean {
    return this.#running.size > 0;
  }

  /** Cancels the jobs of these names, or else all. */
  cancel(names = [...this.#running.keys()]): void {
    for (const name of names) {
      this.#running.get(name)?.abort();
      this.#end(name);
    }
  }

  /** Runs a job, unless one of this name is running. Resolves when it ends, even if it fails. */
  async run(name: string, job: Job): Promise<void> {
    if (this.#running.has(name)) return;
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = (progress: Progress): void => {
      if (signal.aborted) return;
      this.progress = progress;
      this.#listener.changed();
    };
    this.#running.set(name, controller);
    this.#listener.changed();
    try {
      await job({ signal, onProgress });
    } catch (error) {
      await this.#listener.failed(name, error, signal);
    }
    if (!signal.aborted) this.#end(name);
  }

  #end(name: string): void {
    this.#running.delete(name);
    if (!this.busy) this.progress = undefined;
    this.#listener.changed();
  }
}
