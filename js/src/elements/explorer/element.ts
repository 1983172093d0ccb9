import type { Content } from "../content.js";
import { LazyElement } from "../lazy.js";
import { theme } from "../theme.js";
import type { ExplorerElement, Sample } from "../types.js";

/** The whole analysis: from a file to a ranking, its reasons, and what to do with it. */
export class Explorer extends LazyElement implements ExplorerElement {
  static override properties = { samples: { attribute: false }, sample: {}, lessons: {} };
  static override styles = theme;

  samples: Sample[] = [];
  sample = "";
  lessons = "";

  /** A framework may take an element out some time before it puts it back. */
  protected override readonly secondsKeptAfterRemoval = 30;

  /** An analysis under way outlives a change of properties. */
  protected override restart(): void {}

  protected reservedHeight(): string {
    return "15em";
  }

  protected async load(): Promise<() => Content> {
    const { Workspace, style, stepsStyle } = await import("./workspace.js");
    this.adoptStyles(style.styleSheet);
    this.adoptStyles(stepsStyle.styleSheet);
    return () => new Workspace(this);
  }

  renderNow(): void {
    this.requestUpdate();
    this.performUpdate();
  }
}
