import { ImportancesError } from "../../error.js";
import type { Content } from "../content.js";
import { LazyElement } from "../lazy.js";
import { theme } from "../theme.js";
import type { LessonElement, Topic } from "../types.js";
import { HEIGHTS, heightToHold } from "./layout.js";

/** One teaching figure. */
export class Lesson extends LazyElement implements LessonElement {
  static override properties = { topic: {} };
  static override styles = theme;

  topic: Topic = "correlation";

  reset(): void {
    this.restart();
  }

  protected reservedHeight(): string {
    return this.#hasKnownTopic() ? heightToHold(this.topic) : "0";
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
