// The part of saxen that is used. It has no types of its own.

declare module "saxen" {
  export class Parser {
    on(event: "openTag", listener: (tag: string, attributes: () => Record<string, string>) => void): void;
    on(event: "closeTag" | "text" | "cdata", listener: (text: string) => void): void;
    /** These two throw if the XML is malformed. */
    write(chunk: string): void;
    end(): void;
  }
}
