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
const TOUCH_REACH = 0.05;
/** A finger that has moved less than this is still tapping. */
const TAP_SLACK = 0.04;
/** How far apart painted points are. */
const PAINT_SPACING = 0.05;

interface Place {
  x: number;
  y: number;
}

/** What a pointer that is down is doing. A finger is undecided until it is lifted, goes sideways or scrolls. */
type Gesture = { kind: "undecided"; start: Place } | { kind: "moving"; offset: Place } | { kind: "painting" };

const CENTRE: Place = { x: 0.5, y: 0.5 };

/** The class of the points that each brush adds. */
export const BRUSHES = { "● Circles": 0, "■ Squares": 1 };
export type Brush = keyof typeof BRUSHES;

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
  #gesture: Gesture | undefined;

  /** The page stays still under a finger that holds a point. Only a listener that is not passive can see to that. */
  readonly #holdPageStill = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      if (this.#gesture && this.#gesture.kind !== "undecided" && event.cancelable) event.preventDefault();
    },
  };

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

  /** The number of points in the smaller of the two classes. */
  get smallerClassSize(): number {
    const squares = this.dots.filter(({ label }) => label === 1).length;
    return Math.min(squares, this.dots.length - squares);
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
    const addingKeys = canAdd ? " Enter adds, Delete removes." : "";
    const keyHint = `Space picks, arrows move.${addingKeys}`;
    const mouseHint = canAdd ? "Drag a point, or press to add one." : "Press a point to pick it.";
    const touchHint = `Tap a point, then drag it.${canAdd ? " Tap a space to add." : ""}`;
    const isFull = canAdd && this.dots.length >= MOST_POINTS;
    const removeButton = html`<button class="quiet" ?disabled=${!picked} @click=${() => this.#remove()}>
      <small>Remove point</small>
    </button>`;
    return html`<div class="scatter">
      <svg viewBox="0 0 ${SCATTER_SIZE} ${SCATTER_SIZE}" tabindex="0" role="application"
        aria-label="Points, by ${across} and ${up}. ${keyHint}"
        @pointerdown=${(event: PointerEvent) => this.#onPress(event, options)}
        @pointermove=${(event: PointerEvent) => this.#onDrag(event, options)}
        @pointerup=${() => this.#onLift(options)}
        @touchmove=${this.#holdPageStill}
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
        <small class="pointer-hint">
          <span class="mouse-hint">${mouseHint}</span><span class="touch-hint">${touchHint}</span>
        </small>
        ${canAdd ? removeButton : nothing}
      </div>
      <p aria-live="polite">${isFull ? `The plot is full at ${MOST_POINTS} points. Remove one to add another.` : nothing}</p>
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

  #onPress(event: PointerEvent, options: EditorOptions): void {
    if (!event.isPrimary || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const place = placeOf(event);
    if (event.pointerType === "mouse") this.#begin(place, MOUSE_REACH, options);
    else if (this.#nearest(place, TOUCH_REACH) === this.pickedIndex) this.#begin(place, TOUCH_REACH, options);
    else this.#gesture = { kind: "undecided", start: place };
  }

  /** Takes hold of the point within reach or, if there is none, of a new one. */
  #begin(place: Place, reach: number, { newLabel, paints }: EditorOptions): void {
    this.#endGesture();
    const nearest = this.#nearest(place, reach);
    if (nearest !== undefined) {
      this.pick(nearest);
      const { x, y } = this.pickedDot ?? place;
      this.#gesture = { kind: "moving", offset: { x: x - place.x, y: y - place.y } };
    } else if (newLabel !== undefined && this.dots.length < MOST_POINTS) {
      this.#add(place, newLabel);
      this.#gesture = paints ? { kind: "painting" } : { kind: "moving", offset: { x: 0, y: 0 } };
    }
  }

  #onDrag(event: PointerEvent, options: EditorOptions): void {
    const gesture = this.#gesture;
    if (!gesture || !event.isPrimary) return;
    const place = placeOf(event);
    if (gesture.kind === "moving") {
      this.#move({ x: place.x + gesture.offset.x, y: place.y + gesture.offset.y });
    } else if (gesture.kind === "painting") {
      if (distance(this.pickedDot ?? place, place) > PAINT_SPACING) this.#add(place, options.newLabel ?? 0);
    } else if (distance(gesture.start, place) > TAP_SLACK) {
      const goesSideways = Math.abs(place.x - gesture.start.x) > Math.abs(place.y - gesture.start.y);
      if (goesSideways) this.#begin(gesture.start, TOUCH_REACH, options);
      else this.#endGesture();
    }
  }

  #onLift(options: EditorOptions): void {
    if (this.#gesture?.kind === "undecided") this.#begin(this.#gesture.start, TOUCH_REACH, options);
    this.#endGesture();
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
