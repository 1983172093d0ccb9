// Modules that js/build/package.js provides.

declare module "#platform" {
  export const platform: import("./runtime/platform/platform.js").Platform;
}

/** The bundled script of a worker. */
declare module "#worker-text" {
  const text: string;
  export default text;
}

/** The same with the readers of workbooks, Parquet and JSON. */
declare module "#formats-worker-text" {
  const text: string;
  export default text;
}

/** The Go toolchain's wasm_exec.js, which defines the class below. */
declare module "#wasm-exec";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
