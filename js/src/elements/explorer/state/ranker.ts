// Ranks with the metrics that the user's ticks come to for this target.

import { rankedFeatures } from "../../../format.js";
import type { Options, Report, Table } from "../../../index.js";
import { IMPORTANCE, keyOf, type MetricChoices, metricsFor, without } from "./request.js";

/** Which metrics are the default does not depend on these. */
const TUNING: Options = { k: undefined, bins: undefined, smoothing: undefined, fdr: undefined };

/** The ids of the metrics that gave no column a score, such as one for classes when the target is a number. */
function unscoredMetrics(report: Report): string[] {
  const features = rankedFeatures(report);
  if (features.length === 0) return [];
  const isUnscored = (id: string): boolean => features.every(({ scores }) => typeof scores[id] !== "number");
  return report.metrics.map(({ id }) => id).filter((id) => id !== IMPORTANCE && isUnscored(id));
}

export class Ranker {
  /** The engine's own choice of metrics, as last seen. */
  defaults = [IMPORTANCE];
  /** The settings that `defaults` is for. */
  #defaultsKey = "";

  async rank(table: Table, options: Options, choices: MetricChoices, offered: string[]): Promise<Report> {
    if (Object.keys(choices).length === 0) return this.#rankByDefault(table, options);
    await this.#learnDefaults(table, options);
    // Without scores from the metric that sets the order, the order means nothing.
    const onPartial = (partial: Report): void => {
      if (!unscoredMetrics(partial).includes(partial.orderedBy)) options.onPartial?.(partial);
    };
    const rankAmong = (ids: string[]): Promise<Report> =>
      table.rank({ ...options, metrics: metricsFor(choices, ids, this.defaults), onPartial });
    const report = await rankAmong(offered);
    const unscored = unscoredMetrics(report);
    return unscored.length > 0 ? rankAmong(without(offered, unscored)) : report;
  }

  #keyOf({ signal: _signal, onProgress: _onProgress, onPartial: _onPartial, ...options }: Options): string {
    return keyOf({ ...options, ...TUNING });
  }

  async #rankByDefault(table: Table, options: Options): Promise<Report> {
    const remember = (report: Report): Report => {
      if (options.signal?.aborted) return report;
      this.defaults = report.settings.metrics ?? [];
      this.#defaultsKey = this.#keyOf(options);
      return report;
    };
    const onPartial = (partial: Report): void => options.onPartial?.(remember(partial));
    return remember(await table.rank({ ...options, onPartial }));
  }

  /** Only a report says which metrics are the default, so this starts a ranking and stops it at its first report. */
  async #learnDefaults(table: Table, options: Options): Promise<void> {
    if (this.#defaultsKey === this.#keyOf(options)) return;
    const learnt = new AbortController();
    const signal = AbortSignal.any([learnt.signal, options.signal as AbortSignal]);
    try {
      await this.#rankByDefault(table, { ...options, signal, onPartial: () => learnt.abort() });
    } catch (error) {
      if (!learnt.signal.aborted) throw error;
    }
  }
}
