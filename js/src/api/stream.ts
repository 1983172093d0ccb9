type Write = (chunk: Uint8Array) => Promise<void>;

/** Makes a stream of what `produce` writes. Each write waits for its chunk to be read, and fails if the reader cancels. */
export function streamOf(produce: (write: Write) => Promise<unknown>): ReadableStream<Uint8Array> {
  let controller: TransformStreamDefaultController<Uint8Array>;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(given) {
      controller = given;
    },
  });
  const writer = writable.getWriter();
  // The controller fails the stream at once, where the writer would first wait for its last chunk to be read.
  const ended = produce((chunk) => writer.write(chunk)).then(
    () => writer.close(),
    (error: unknown) => controller.error(error),
  );
  // Closing fails if the reader has cancelled, and then there is nobody to tell.
  ended.catch(() => {});
  return readable;
}
