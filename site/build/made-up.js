// Made-up tables that each show one trap. They are the same in every build.

import { createHash } from "node:crypto";

/** @typedef {Record<string, string | number>} Row */

/** A seeded source of random values. */
class Dice {
  #drawn = 0;
  #seed;

  /** @param {string} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /** @returns {number} */
  between(low = 0, high = 1) {
    const bits = createHash("sha256")
      .update(`${this.#seed} ${this.#drawn++}`)
      .digest()
      .readUInt32BE();
    return low + ((high - low) * (bits + 0.5)) / 2 ** 32;
  }

  /** @returns {number} */
  normal(mean = 0, deviation = 1) {
    return mean + deviation * Math.sqrt(-2 * Math.log(this.between())) * Math.cos(this.between(0, 2 * Math.PI));
  }

  /**
   * @param {string[]} labels
   * @returns {string}
   */
  pick(...labels) {
    return labels[Math.floor(this.between(0, labels.length))] ?? "";
  }

  /**
   * @param {number} logOdds
   * @returns {boolean}
   */
  happens(logOdds) {
    return this.between() < 1 / (1 + Math.exp(-logOdds));
  }
}

/** @returns {Row[]} loans, where the collections status is only known after a default */
export function loans() {
  const dice = new Dice("loans");
  return Array.from({ length: 2000 }, () => {
    const score = Math.round(Math.min(850, dice.normal(680, 60)));
    const debt = dice.between(0.05, 0.6);
    const employment = dice.pick("salaried", "salaried", "self-employed", "temporary");
    const defaulted = dice.happens(-3.2 - (score - 680) / 60 + 4 * debt + (employment === "temporary" ? 1 : 0));
    return {
      credit_score: score,
      debt_to_income: debt.toFixed(2),
      employment,
      amount: 100 * Math.round(Math.exp(dice.normal(4.6, 0.5))),
      region: dice.pick("north", "east", "south", "west"),
      age: Math.round(dice.between(21, 70)),
      collections_status: defaulted ? dice.pick("letter sent", "agency", "written off") : "not referred",
      defaulted: defaulted ? "yes" : "no",
    };
  });
}

/** @returns {Row[]} subscribers, where an id and a code with many labels seem to beat the weak real causes */
export function churn() {
  const dice = new Dice("churn");
  return Array.from({ length: 1500 }, (_, row) => {
    const contract = dice.pick("monthly", "yearly");
    const months = Math.round(dice.between(1, 60));
    const calls = Math.floor(-1.6 * Math.log(dice.between()));
    const left = dice.happens(-0.9 + (contract === "monthly" ? 0.8 : 0) - 0.02 * months + 0.25 * calls);
    return {
      customer_id: `C-${10_000 + ((row * 7919) % 90_000)}`,
      sales_agent: `agent ${Math.floor(dice.between(1, 251))}`,
      contract,
      months_subscribed: months,
      support_calls: calls,
      monthly_fee: dice.between(15, 80).toFixed(2),
      payment: dice.pick("card", "direct debit", "invoice"),
      cancelled: left ? "yes" : "no",
    };
  });
}

/** @returns {Row[]} tomato plants, where each variety likes the soil that the other dislikes, and warmth has a best value */
export function greenhouse() {
  const dice = new Dice("greenhouse");
  return Array.from({ length: 1200 }, (_, row) => {
    const variety = row % 2 ? "plum" : "cherry";
    const soil = row % 4 < 2 ? "loam" : "coir";
    const temperature = dice.between(16, 32);
    const suited = (variety === "plum") === (soil === "loam");
    return {
      variety,
      soil,
      temperature_c: temperature.toFixed(1),
      humidity_pct: Math.round(dice.normal(68, 7)),
      bench: dice.pick("A", "B", "C", "D", "E"),
      seedling_cm: dice.normal(14, 2).toFixed(1),
      yield_kg: dice.normal((suited ? 5.4 : 4) - 0.025 * (temperature - 24) ** 2, 0.45).toFixed(2),
    };
  });
}
