// Made-up tables that each show one trap. They are the same in every build.

import { createHash } from "node:crypto";

/** @typedef {Record<string, string | number>} Row */

/** A seeded source of random values. */
class Random {
  #drawn = 0;
  #seed;

  /** @param {string} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /** @returns {number} from the hash of the seed and a counter, and never at either end */
  uniform(low = 0, high = 1) {
    const bits = createHash("sha256")
      .update(`${this.#seed} ${this.#drawn++}`)
      .digest()
      .readUInt32BE();
    return low + ((high - low) * (bits + 0.5)) / 2 ** 32;
  }

  /** @returns {number} by the Box-Muller transform */
  normal(mean = 0, deviation = 1) {
    const radius = Math.sqrt(-2 * Math.log(this.uniform()));
    const angle = this.uniform(0, 2 * Math.PI);
    return mean + deviation * radius * Math.cos(angle);
  }

  /**
   * @param {string[]} labels
   * @returns {string}
   */
  pick(...labels) {
    return labels[Math.floor(this.uniform(0, labels.length))] ?? "";
  }

  /**
   * @param {number} logOdds
   * @returns {boolean}
   */
  happens(logOdds) {
    return this.uniform() < 1 / (1 + Math.exp(-logOdds));
  }
}

/**
 * Loans, where the collections status is only known after a default.
 * @returns {Row[]}
 */
export function loans() {
  const random = new Random("loans");
  return Array.from({ length: 2000 }, () => {
    const score = Math.round(Math.min(850, random.normal(680, 60)));
    const debt = random.uniform(0.05, 0.6);
    const employment = random.pick("salaried", "salaried", "self-employed", "temporary");
    const defaulted = random.happens(-3.2 - (score - 680) / 60 + 4 * debt + (employment === "temporary" ? 1 : 0));
    return {
      credit_score: score,
      debt_to_income: debt.toFixed(2),
      employment,
      amount: 100 * Math.round(Math.exp(random.normal(4.6, 0.5))),
      region: random.pick("north", "east", "south", "west"),
      age: Math.round(random.uniform(21, 70)),
      collections_status: defaulted ? random.pick("letter sent", "agency", "written off") : "not referred",
      defaulted: defaulted ? "yes" : "no",
    };
  });
}

/**
 * Subscribers, where an id and a code with many labels seem to beat the weak real causes.
 * @returns {Row[]}
 */
export function churn() {
  const random = new Random("churn");
  return Array.from({ length: 1500 }, (_, row) => {
    const contract = random.pick("monthly", "yearly");
    const months = Math.round(random.uniform(1, 60));
    const calls = Math.floor(-1.6 * Math.log(random.uniform()));
    const left = random.happens(-0.9 + (contract === "monthly" ? 0.8 : 0) - 0.02 * months + 0.25 * calls);
    return {
      // Steps of a prime give every row another number, in no visible order.
      customer_id: `C-${10_000 + ((row * 7919) % 90_000)}`,
      sales_agent: `agent ${Math.floor(random.uniform(1, 251))}`,
      contract,
      months_subscribed: months,
      support_calls: calls,
      monthly_fee: random.uniform(15, 80).toFixed(2),
      payment: random.pick("card", "direct debit", "invoice"),
      cancelled: left ? "yes" : "no",
    };
  });
}

/**
 * Tomato plants, where each variety likes the soil that the other dislikes, and warmth has a best value.
 * @returns {Row[]}
 */
export function greenhouse() {
  const random = new Random("greenhouse");
  return Array.from({ length: 1200 }, (_, row) => {
    const variety = row % 2 ? "plum" : "cherry";
    const soil = row % 4 < 2 ? "loam" : "coir";
    const temperature = random.uniform(16, 32);
    const suited = (variety === "plum") === (soil === "loam");
    return {
      variety,
      soil,
      temperature_c: temperature.toFixed(1),
      humidity_pct: Math.round(random.normal(68, 7)),
      bench: random.pick("A", "B", "C", "D", "E"),
      seedling_cm: random.normal(14, 2).toFixed(1),
      yield_kg: random.normal((suited ? 5.4 : 4) - 0.025 * (temperature - 24) ** 2, 0.45).toFixed(2),
    };
  });
}
