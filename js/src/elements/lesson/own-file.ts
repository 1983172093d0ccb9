import type { OpenTable } from "../../api/table.js";
import type { Dot } from "../../charts/scatter.js";
import { ImportancesError } from "../../error.js";
import { type Description, open, type Summary, type Table } from "../../index.js";
import type { Scatter } from "../../types.gen.js";

/** The names of the columns that give a point its place and its class. */
export interface Roles {
  across: string;
  up: string;
  label: string;
}

export function canBeAxis({ kind }: Summary): boolean {
  return kind !== "categorical";
}

function suggestedRoles({ columns, suggested }: Description): Roles {
  const [across, up] = columns.filter((column) => canBeAxis(column) && column.name !== suggested);
  if (!across || !up || !suggested) {
    const message = "The playground needs two columns of numbers, and another for the class.";
    throw new ImportancesError("no-features", message);
  }
  return { across: across.name, up: up.name, label: suggested };
}

/** The engine's message for a file in another encoding asks for a setting that the playground does not have. */
function inPlaygroundTerms(error: unknown): unknown {
  if (!(error instanceof ImportancesError) || error.code !== "encoding") return error;
  const message = "The playground reads only UTF-8. Save the file as “CSV UTF-8”, and choose it again.";
  return new ImportancesError(error.code, message, { cause: error });
}

/** The reader's own file, as a source of points for the playground. */
export class OwnFile {
  description: Description | undefined;
  roles: Roles | undefined;
  /** What the two classes of the points stand for. */
  classes: string[] | undefined;
  /** Set while no points have been taken for the present roles. */
  needsSample = true;

  readonly #file: File;
  #table: Table | undefined;
  #closed = false;

  constructor(file: File) {
    this.#file = file;
  }

  get name(): string {
    return this.#file.name;
  }

  setRoles(roles: Roles): void {
    this.roles = roles;
    this.needsSample = true;
  }

  /** Some of the file's rows as points. */
  async sample(): Promise<Dot[]> {
    this.needsSample = false;
    this.classes = undefined;
    try {
      this.#table ??= await open(this.#file);
      const table = this.#table as OpenTable;
      this.description ??= await table.describe();
      this.roles ??= suggestedRoles(this.description);
      const { across, up, label: target } = this.roles;
      const { points, classes } = await table.call<Scatter>("scatter", { target }, { columns: [across, up] });
      this.classes = classes;
      return points.map(([x, y, label]) => ({ x, y, label }));
    } catch (error) {
      throw inPlaygroundTerms(error);
    } finally {
      // The file may have been closed while its table was still being opened.
      if (this.#closed) this.#table?.close();
    }
  }

  close(): void {
    this.#closed = true;
    this.#table?.close();
  }
}
