// A parcel is a run of bytes that waits for the Go program, which knows it only by its number. If Go held the array
// itself, that would stay alive until Go next collects garbage, which may be gigabytes later.

import type { Bytes } from "../../formats/file.js";

/** The number that no parcel has. */
export const NO_PARCEL = 0;

/** The largest buffer that is kept for reuse. It is a judgement: a larger one would hold much memory, and is rare. */
const MAX_SPARE_BYTES = 16 << 20;

/** The parcels of one call, and the memory that it can send messages in. */
export class Parcels {
  readonly #waiting = new Map<number, Uint8Array>();
  /** The buffers that messages came in, by parcel. Later messages leave in them, since fresh memory is slow to fill. */
  readonly #spare = new Map<number, ArrayBuffer>();
  #last = NO_PARCEL;

  /** Adds bytes whose memory is still someone else's, and returns their number. */
  add(data: Uint8Array): number {
    this.#last++;
    this.#waiting.set(this.#last, data);
    return this.#last;
  }

  /** Adds a message from another thread, whose buffer is free for reuse once the parcel is taken. */
  addMessage(message: Bytes): number {
    const parcel = this.add(message);
    if (message.buffer.byteLength <= MAX_SPARE_BYTES) this.#spare.set(parcel, message.buffer);
    return parcel;
  }

  /** The bytes of a parcel that are not yet taken. */
  peek(parcel: number): Uint8Array {
    return this.#waiting.get(parcel) ?? new Uint8Array();
  }

  /** Moves as much of a parcel as fits into `destination`, and returns the number of bytes. */
  take(parcel: number, destination: Uint8Array): number {
    const data = this.peek(parcel);
    const length = Math.min(destination.length, data.length);
    destination.set(data.subarray(0, length));
    if (length < data.length) this.#waiting.set(parcel, data.subarray(length));
    else this.#waiting.delete(parcel);
    return length;
  }

  /** Finds memory for a message: a spare buffer of `size` to `maxSize` bytes, or else a new one. */
  allocate(size: number, maxSize: number): Bytes {
    for (const [parcel, buffer] of this.#spare) {
      if (this.#waiting.has(parcel)) continue;
      this.#spare.delete(parcel);
      if (buffer.byteLength >= size && buffer.byteLength <= maxSize) return new Uint8Array(buffer, 0, size);
    }
    return new Uint8Array(size);
  }

  clear(): void {
    this.#waiting.clear();
  }
}
