import { html, nothing, svg, type TemplateResult } from "lit";

/** x and y from 0 to 1, and a class, 0 or 1. */
export type Dot = [x: number, y: number, kind: number];

const [SIZE, EDGE] = [300, 10];
const STEP = 0.02;
const MOST = 300;

export const across = (x: number): number => EDGE + x * (SIZE - 2 * EDGE);
export const up = (y: number): number => SIZE - across(y);
const within = (value: number): number => Math.min(Math.max(value, 0), 1);

export interface Drawing {
  axes?: [string, string];
  /** Marks to go under the points. */
  under?: unknown;
  /** The class of a new point. Without it, pressing an empty place adds none. */
  brush?: number;
  /** Whether dragging from an empty place keeps adding points. */
  paints?: boolean;
}

/** Points that can be picked, moved, added and removed: by pointer, by keys or by buttons. */
export class Scatter {
  dots: Dot[] = [];
  picked = 0;
  readonly #changed: (edited: boolean) => void;
  #gesture: "moving" | "painting" | undefined;

  /** `changed` is told whether the points changed, or only which is picked. */
  constructor(changed: (edited: boolean) => void) {
    this.#changed = changed;
  }

  set(dots: Dot[], picked = 0): void {
    [this.dots, this.picked] = [dots, picked];
  }

  /** The points as columns: x, y and class. */
  get columns(): [number[], number[], number[]] {
    return [this.dots.map(([x]) => x), this.dots.map(([, y]) => y), this.dots.map(([, , kind]) => kind)];
  }

  pick(step: number): void {
    this.picked = (this.picked + step + this.dots.length) % this.dots.length || 0;
    this.#changed(false);
  }

  #move(x: number, y: number): void {
    this.dots[this.picked]?.splice(0, 2, within(x), within(y));
    this.#changed(true);
  }

  #add(x: number, y: number, kind: number): void {
    if (this.dots.length < MOST) this.picked = this.dots.push([within(x), within(y), kind]) - 1;
    this.#changed(true);
  }

  #remove(): void {
    this.dots.splice(this.picked, 1);
    this.picked = Math.max(0, Math.min(this.picked, this.dots.length - 1));
    this.#changed(true);
  }

  #point(event: PointerEvent, { brush, paints }: Drawing): void {
    const plot = event.currentTarget as SVGSVGElement;
    const box = plot.getBoundingClientRect();
    const unit = (pixels: number): number => ((pixels / box.width) * SIZE - EDGE) / (SIZE - 2 * EDGE);
    const [x, y] = [unit(event.clientX - box.left), unit(box.bottom - event.clientY)];
    const away = ([a, b]: Dot): number => Math.hypot(a - x, b - y);
    if (event.type === "pointerdown") {
      plot.setPointerCapture(event.pointerId);
      const nearest = this.dots.reduce((best, dot, i) => (away(dot) < away(this.dots[best] as Dot) ? i : best), 0);
      const reach = brush === undefined ? 1 : event.pointerType === "touch" ? 0.07 : 0.035;
      const grabbed = this.dots.length > 0 && away(this.dots[nearest] as Dot) < reach;
      this.#gesture = !grabbed && paints ? "painting" : "moving";
      if (grabbed) this.pick(nearest - this.picked);
      else this.#add(x, y, brush ?? 0);
    } else if (event.type !== "pointermove") {
      this.#gesture = undefined;
    } else if (this.#gesture === "moving") {
      this.#move(x, y);
    } else if (this.#gesture === "painting" && away(this.dots[this.picked] as Dot) > 0.05) {
      this.#add(x, y, brush ?? 0);
    }
  }

  #key(event: KeyboardEvent, brush: number | undefined): void {
    const [x, y] = this.dots[this.picked] ?? [0.5, 0.5];
    const step = event.shiftKey ? 5 * STEP : STEP;
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.#move(x - step, y),
      ArrowRight: () => this.#move(x + step, y),
      ArrowUp: () => this.#move(x, y + step),
      ArrowDown: () => this.#move(x, y - step),
      " ": () => this.pick(event.shiftKey ? -1 : 1),
      ...(brush !== undefined && {
        Enter: () => this.#add(0.5, 0.5, brush),
        Delete: () => this.#remove(),
        Backspace: () => this.#remove(),
      }),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  }

  view(drawing: Drawing = {}): TemplateResult {
    const { axes = ["x", "y"], under, brush } = drawing;
    const point = (event: PointerEvent): void => this.#point(event, drawing);
    const chosen = this.dots[this.picked];
    const radius = this.dots.length > 100 ? 3.5 : 5;
    const marks = this.dots.map(([x, y, kind]) =>
      kind === 0
        ? svg`<circle class="s0" cx=${across(x)} cy=${up(y)} r=${radius}></circle>`
        : svg`<rect class="s1" x=${across(x) - 0.9 * radius} y=${up(y) - 0.9 * radius} width=${1.8 * radius} height=${1.8 * radius}></rect>`,
    );
    const keys = `Space picks the next point, and the arrows move it.${brush === undefined ? "" : " Enter adds one, and Delete removes it."}`;
    return html`<div class="scatter">
      <svg viewBox="0 0 ${SIZE} ${SIZE}" tabindex="0" role="application" aria-label="Points, by ${axes[0]} and ${axes[1]}. ${keys}"
        @pointerdown=${point} @pointermove=${point} @pointerup=${point} @pointercancel=${point} @keydown=${(event: KeyboardEvent) => this.#key(event, brush)}>
        <text class="faint" x="6" y="15">↑ ${axes[1]}</text><text class="faint" x=${SIZE - 6} y=${SIZE - 7} text-anchor="end">${axes[0]} →</text>
        ${under}${marks}${chosen ? svg`<circle class="ring ink" cx=${across(chosen[0])} cy=${up(chosen[1])} r="9"></circle>` : nothing}
      </svg>
      <p class="unseen" aria-live="polite">${chosen ? `Point ${this.picked + 1} of ${this.dots.length}, at ${chosen[0].toFixed(2)}, ${chosen[1].toFixed(2)}` : "No points"}</p>
      <div class="row apart"><small class="keys">${keys}</small>
        <small class="hint">${brush === undefined ? "Press a point to pick it." : "Drag a point, or press to add one."}</small>
        ${brush === undefined ? nothing : html`<button class="quiet" ?disabled=${!chosen} @click=${() => this.#remove()}><small>Remove point</small></button>`}</div>
    </div>`;
  }
}

export function link(from: Dot | undefined, to: Dot | undefined, kind: string): TemplateResult | typeof nothing {
  return from && to
    ? svg`<line class="link ${kind}" x1=${across(from[0])} y1=${up(from[1])} x2=${across(to[0])} y2=${up(to[1])}></line>`
    : nothing;
}
