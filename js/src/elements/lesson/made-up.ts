// Tables whose truth is known, for the lessons on overlapping columns and on dependent rows.

import { listOf, type Random, seededRandom } from "./random.js";

function yesOrNo(isSo: boolean): string {
  return isSo ? "yes" : "no";
}

/** A number from −1 to 1. */
function wobble(random: Random): number {
  return 2 * random() - 1;
}

const FLATS = 800;
/** How often a flat's size goes with its price. */
const SIZE_FOLLOWS_PRICE = 0.9;
/** The chance of a quick sale, and what a low price and a balcony add to it. */
const SALE_CHANCE = { least: 0.05, cheap: 0.6, balcony: 0.3 };

/** Whether a flat sells depends on its price and its balcony. Its size only goes with its price. */
export function flats(): { columns: Record<string, string[]>; sold: string[] } {
  const random = seededRandom(1);
  const rows = listOf(FLATS, () => {
    const cheap = random() < 0.5;
    const small = random() < SIZE_FOLLOWS_PRICE ? cheap : !cheap;
    const balcony = random() < 0.5;
    const oddDoor = random() < 0.5;
    const chance = SALE_CHANCE.least + SALE_CHANCE.cheap * Number(cheap) + SALE_CHANCE.balcony * Number(balcony);
    return { cheap, small, balcony, oddDoor, sold: random() < chance };
  });
  const column = (name: keyof (typeof rows)[number]): string[] => rows.map((row) => yesOrNo(row[name]));
  return {
    columns: {
      Cheap: column("cheap"),
      Small: column("small"),
      Balcony: column("balcony"),
      "Odd door": column("oddDoor"),
    },
    sold: column("sold"),
  };
}

/** Columns of one coin toss for each flat. Asking for more leaves the first ones as they were. */
export function coinTosses(count: number): Record<string, string[]> {
  const random = seededRandom(2);
  return Object.fromEntries(listOf(count, (i) => [`Coin ${i + 1}`, listOf(FLATS, () => yesOrNo(random() < 0.5))]));
}

const DEPENDENT_ROWS = 1000;
/** The columns that have nothing to do with the target. */
export const NOISE_NAMES = ["Noise A", "Noise B", "Noise C", "Noise D", "Noise E"];
/** The column that has a true effect. */
export const CAUSE_NAME = "Discount";

/** Rows that depend on each other, through the unit that each belongs to: a customer or a day. */
export interface DependentRows {
  units: (string | number)[];
  columns: Record<string, number[]>;
  target: number[];
}

/** A target and noise columns that each have a series of their own. Only the discount is added to the target. */
function besideDiscount(units: DependentRows["units"], series: () => number[], random: Random): DependentRows {
  const discounts = listOf(units.length, () => wobble(random));
  const target = series().map((level, row) => level + 0.3 * (discounts[row] as number));
  const noise = Object.fromEntries(NOISE_NAMES.map((name) => [name, series()]));
  return { units, columns: { [CAUSE_NAME]: discounts, ...noise }, target };
}

/** In every series, each customer has a level of their own, and their visits lie close to it. */
export function visits(customers: number, seed: number): DependentRows {
  const random = seededRandom(seed);
  const owners = listOf(DEPENDENT_ROWS, (row) => row % customers);
  const series = (): number[] => {
    const levels = listOf(customers, () => 2 * wobble(random));
    return owners.map((owner) => (levels[owner] as number) + 0.15 * wobble(random));
  };
  const names = owners.map((owner) => `customer ${owner + 1}`);
  return besideDiscount(names, series, random);
}

/** Every series is a random walk: each day is the day before, and a small random step. */
export function days(seed: number): DependentRows {
  const random = seededRandom(seed);
  const series = (): number[] => {
    let level = 0;
    return listOf(DEPENDENT_ROWS, () => {
      level += 0.15 * wobble(random);
      return level;
    });
  };
  const numbers = listOf(DEPENDENT_ROWS, (day) => day + 1);
  return besideDiscount(numbers, series, random);
}
