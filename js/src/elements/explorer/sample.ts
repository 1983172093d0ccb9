/** A table that the explorer offers on its first screen. */
export interface Sample {
  id: string;
  title: string;
  about: string;
  credit: string;
  target: string;
  load(): Promise<Blob>;
}
