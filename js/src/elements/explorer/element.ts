import { type Content, Lazy } from "../lazy.js";
import { theme } from "../theme.js";
import type { Sample } from "./sample.js";

/** The whole analysis: from a file to a ranking, its reasons, and what to do with it. */
export class Explorer extends Lazy {
  static override properties = { samples: { attribute: false }, sample: {}, lessons: {} };
  static override styles = theme;

  /** Tables to offer on the first screen. */
  samples: Sample[] = [];
  /** The id of a sample to open at once. */
  sample = "";
  /** The URL of the folder of lessons. Without it, metrics have no links. */
  lessons = "";

  /** An analysis under way outlives a change of properties. */
  protected override restart(): void {}

  protected reserved(): string {
    return "15em";
  }

  protected async load(): Promise<() => Content> {
    const { Workspace, style } = await import("./workspace.js");
    this.adopt(style.styleSheet);
    return () => new Workspace(this);
  }

  /** Renders at once, for a browser that is about to print. */
  redraw(): void {
    this.requestUpdate();
    this.performUpdate();
  }
}
