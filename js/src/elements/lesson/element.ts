import { ImportancesError } from "../../error.js";
import type { Content } from "../content.js";
import { LazyElement } from "../lazy.js";
import { theme } from "../theme.js";
import type { LessonElement, Topic } from "../types.js";
import { HEIGHTS, SIDE_BY_SIDE_ABOVE } from "./layout.js";

/** One teaching figure. */
export class Lesson extends LazyElement implements LessonElement {
  static override properties = { topic: {} };
  static override styles = theme;

  topic: Topic = "correlation";

  protected reservedHeight(): string {
    if (!this.#hasKnownTopic()) return "0";
    const { wide, narrow } = HEIGHTS[this.topic];
    return `${this.width > SIDE_BY_SIDE_ABOVE ? wide : narrow}em`;
  }

  protected async load(): Promise<() => Content> {
    if (!this.#hasKnownTopic()) {
      const topics = Object.keys(HEIGHTS).join(", ");
      throw new ImportancesError("bad-option", `There is no topic "${this.topic}". Choose from ${topics}.`);
    }
    const { FIGURES, style } = await import("./figures.js");
    this.adoptStyles(style.styleSheet);
    return () => {
      const figure = new FIGURES[this.topic](this);
      figure.recompute();
      return figure;
    };
  }

  #hasKnownTopic(): boolean {
    return Object.hasOwn(HEIGHTS, this.topic);
  }
}
