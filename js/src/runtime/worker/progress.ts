/** The least time between two reports on one stage. It is a judgement: a bar moves smoothly at 20 steps a second. */
const INTERVAL_MILLISECONDS = 50;

/** Thins out a call's reports of progress. The first of each stage, and the one that completes it, always pass. */
export class ProgressThrottle {
  #last = { stage: "", fraction: 0, time: 0 };

  /** Says whether to send this report, and if so counts it as sent. */
  admit(stage: string, fraction: number): boolean {
    const time = performance.now();
    if (stage === this.#last.stage) {
      const unchanged = fraction === this.#last.fraction;
      const tooSoon = fraction < 1 && time - this.#last.time < INTERVAL_MILLISECONDS;
      if (unchanged || tooSoon) return false;
    }
    this.#last = { stage, fraction, time };
    return true;
  }
}
