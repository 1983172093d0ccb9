import { ImportancesError } from "../error.js";
import type { Bytes } from "./file.js";

/** Converts text in the named encoding to UTF-8. The stream fails at bytes that the encoding does not have. */
export function toUtf8(encoding: string): TransformStream<Bytes, Bytes> {
  const decoder = strictDecoder(encoding);
  const encoder = new TextEncoder();

  /** Converts the next chunk or, without one, what the decoder still holds. */
  function convert(chunk?: Bytes): Bytes {
    try {
      return encoder.encode(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      const message = `The file is not valid ${decoder.encoding}. Set encoding to the one that it is in.`;
      throw new ImportancesError("encoding", message);
    }
  }

  return new TransformStream({
    transform: (chunk, controller) => controller.enqueue(convert(chunk)),
    flush: (controller) => controller.enqueue(convert()),
  });
}

function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const advice = "Use a name such as utf-8, windows-1252 or shift_jis.";
    throw new ImportancesError("bad-option", `There is no encoding ${JSON.stringify(encoding)}. ${advice}`);
  }
}
