// The warnings that go wherever a chart goes.

import { lacksEvidence, listed, mayLeak } from "../format.js";
import type { Feature } from "../types.gen.js";

/** A sentence for each kind of doubt about these columns. */
export function flagsOf(features: Feature[]): string[] {
  const flag = (title: string, applies: (feature: Feature) => boolean): string[] => {
    const names = features.filter(applies).map(({ name }) => name);
    return names.length > 0 ? [`${title}: ${listed(names)}.`] : [];
  };
  return [...flag("Possible leak", mayLeak), ...flag("Could be chance", lacksEvidence)];
}
