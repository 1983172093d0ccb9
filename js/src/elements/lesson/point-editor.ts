import { html, nothing, type TemplateResult } from "lit";
import { axisTitles, type Dot, dotMarks, placeInPlot, ringAround, SCATTER_SIZE } from "../../charts/scatter.js";
import type { PointColumns } from "./engine.js";

/** More points than this would be too many to tell apart, and slow to rank at every move. */
const MOST_POINTS = 300;
// These distances are shares of the plot's side.
const KEY_STEP = 0.02;
const SHIFT_KEY_STEP = 0.1;
/** How near a press must be to take hold of a point. A finger is less exact than a mouse. */
const MOUSE_REACH = 0.035;
const TOUCH_REACH = 0.07;
/** How far apart painted points are. */
const PAINT_SPACING = 0.05;

interface Place {
  x: number;
  y: number;
}

const CENTRE: Place = { x: 0.5, y: 0.5 };

export interface EditorOptions {
  axes?: [across: string, up: string];
  /** Marks to go under the points. */
  underlay?: unknown;
  /** The class of a new point. Without it, points can be neither added nor removed. */
  newLabel?: number;
  /** Whether dragging from an empty place keeps adding points. */
  paints?: boolean;
}

export interface EditorListener {
  /** Called when a point was moved, added or removed. */
  edited(): void;
  /** Called when another point was picked, and nothing else changed. */
  picked(): void;
}

function distance(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function insidePlot({ x, y }: Place): Place {
  const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);
  return { x: clamp(x), y: clamp(y) };
}

function placeOf(event: PointerEvent): Place {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return placeInPlot(box, event.clientX, event.clientY);
}

/** A scatter plot whose points can be picked, moved, added and removed: by pointer, by keys or by buttons. */
export class PointEditor {
  dots: Dot[];
  pickedIndex: number;
  readonly #listener: EditorListener;
  #gesture: "moving" | "painting" | undefined;

  constructor(listener: EditorListener, dots: Dot[], pickedIndex = 0) {
    this.#listener = listener;
    this.dots = dots;
    this.pickedIndex = pickedIndex;
  }

  get pickedDot(): Dot | undefined {
    return this.dots[this.pickedIndex];
  }

  get columns(): PointColumns {
    return {
      x: this.dots.map(({ x }) => x),
      y: this.dots.map(({ y }) => y),
      label: this.dots.map(({ label }) => label),
    };
  }

  /** Replaces the points, without telling the listener. */
  replace(dots: Dot[]): void {
    this.dots = dots;
    this.pickedIndex = 0;
  }

  /** Picks a point. The one after the last is the first, and the one before the first is the last. */
  pick(index: number): void {
    const { length } = this.dots;
    this.pickedIndex = length > 0 ? (index + length) % length : 0;
    this.#listener.picked();
  }

  view(options: EditorOptions = {}): TemplateResult {
    const [across, up] = options.axes ?? ["x", "y"];
    const picked = this.pickedDot;
    const canAdd = options.newLabel !== undefined;
    const addingKeys = canAdd ? " Enter adds one, and Delete removes it." : "";
    const keyHint = `Space picks the next point, and the arrows move it.${addingKeys}`;
    const pointerHint = canAdd ? "Drag a point, or press to add one." : "Press a point to pick it.";
    const removeButton = html`<button class="quiet" ?disabled=${!picked} @click=${() => this.#remove()}>
      <small>Remove point</small>
    </button>`;
    return html`<div class="scatter">
      <svg viewBox="0 0 ${SCATTER_SIZE} ${SCATTER_SIZE}" tabindex="0" role="application"
        aria-label="Points, by ${across} and ${up}. ${keyHint}"
        @pointerdown=${(event: PointerEvent) => this.#onPress(event, options)}
        @pointermove=${(event: PointerEvent) => this.#onDrag(event, options)}
        @pointerup=${() => this.#endGesture()}
        @pointercancel=${() => this.#endGesture()}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, options)}>
        ${axisTitles(across, up)}
        ${options.underlay}
        ${dotMarks(this.dots)}
        ${picked ? ringAround(picked) : nothing}
      </svg>
      <p class="visually-hidden" aria-live="polite">${this.#announcement()}</p>
      <div class="row apart">
        <small class="key-hint">${keyHint}</small>
        <small class="pointer-hint">${pointerHint}</small>
        ${canAdd ? removeButton : nothing}
      </div>
    </div>`;
  }

  #announcement(): string {
    const dot = this.pickedDot;
    if (!dot) return "No points";
    return `Point ${this.pickedIndex + 1} of ${this.dots.length}, at ${dot.x.toFixed(2)}, ${dot.y.toFixed(2)}`;
  }

  #move(place: Place): void {
    if (this.pickedDot) Object.assign(this.pickedDot, insidePlot(place));
    this.#listener.edited();
  }

  #add(place: Place, label: number): void {
    if (this.dots.length < MOST_POINTS) {
      this.pickedIndex = this.dots.length;
      this.dots.push({ ...insidePlot(place), label });
    }
    this.#listener.edited();
  }

  #remove(): void {
    this.dots.splice(this.pickedIndex, 1);
    this.pickedIndex = Math.max(0, Math.min(this.pickedIndex, this.dots.length - 1));
    this.#listener.edited();
  }

  /** The index of the nearest point, if it is within reach. */
  #nearest(place: Place, reach: number): number | undefined {
    const distances = this.dots.map((dot) => distance(dot, place));
    const least = Math.min(...distances);
    return least < reach ? distances.indexOf(least) : undefined;
  }

  #onPress(event: PointerEvent, { newLabel, paints }: EditorOptions): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const place = placeOf(event);
    const reach = event.pointerType === "touch" ? TOUCH_REACH : MOUSE_REACH;
    // Where no point can be added, any press takes the nearest.
    const nearest = this.#nearest(place, newLabel === undefined ? Number.POSITIVE_INFINITY : reach);
    if (nearest !== undefined) {
      this.#gesture = "moving";
      this.pick(nearest);
    } else if (newLabel !== undefined) {
      this.#gesture = paints ? "painting" : "moving";
      this.#add(place, newLabel);
    }
  }

  #onDrag(event: PointerEvent, { newLabel = 0 }: EditorOptions): void {
    if (!this.#gesture) return;
    const place = placeOf(event);
    if (this.#gesture === "moving") {
      this.#move(place);
      return;
    }
    const lastPainted = this.pickedDot;
    if (lastPainted && distance(lastPainted, place) > PAINT_SPACING) this.#add(place, newLabel);
  }

  #endGesture(): void {
    this.#gesture = undefined;
  }

  #onKey(event: KeyboardEvent, { newLabel }: EditorOptions): void {
    const { x, y } = this.pickedDot ?? CENTRE;
    const step = event.shiftKey ? SHIFT_KEY_STEP : KEY_STEP;
    const actions = new Map<string, () => void>([
      ["ArrowLeft", () => this.#move({ x: x - step, y })],
      ["ArrowRight", () => this.#move({ x: x + step, y })],
      ["ArrowUp", () => this.#move({ x, y: y + step })],
      ["ArrowDown", () => this.#move({ x, y: y - step })],
      [" ", () => this.pick(this.pickedIndex + (event.shiftKey ? -1 : 1))],
    ]);
    if (newLabel !== undefined) {
      actions.set("Enter", () => this.#add(CENTRE, newLabel));
      actions.set("Delete", () => this.#remove());
      actions.set("Backspace", () => this.#remove());
    }
    const action = actions.get(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  }
}
