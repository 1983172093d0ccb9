import { ImportancesError } from "../../error.js";
import { type Content, Lazy } from "../lazy.js";
import { theme } from "../theme.js";
import type { LessonElement, Topic } from "../types.js";

/** Each topic, with the height in ems that its figure needs beside its controls, and above them on a phone. */
const TOPICS: Record<Topic, [number, number]> = {
  correlation: [25, 40],
  entropy: [13, 26],
  "conditional-entropy": [23, 41],
  "kl-divergence": [24.5, 38],
  "mutual-information": [30, 50],
  noise: [25.5, 38.5],
  relief: [31, 58.5],
  choosing: [12.5, 24.5],
  weighting: [25, 40.5],
  sampling: [19, 32.5],
  playground: [29.5, 53],
};

/** One teaching figure. */
export class Lesson extends Lazy implements LessonElement {
  static override properties = { topic: {} };
  static override styles = theme;

  topic: Topic = "correlation";

  protected reserved(): string {
    const [wide, narrow] = TOPICS[this.topic] ?? [0, 0];
    return `${this.width > 600 ? wide : narrow}em`;
  }

  protected async load(): Promise<() => Content> {
    if (!Object.hasOwn(TOPICS, this.topic)) {
      throw new ImportancesError(
        "bad-option",
        `There is no topic "${this.topic}". Choose from ${Object.keys(TOPICS).join(", ")}.`,
      );
    }
    const { FIGURES, style } = await import("./figures.js");
    this.adopt(style.styleSheet);
    return () => new FIGURES[this.topic](this).start();
  }
}
