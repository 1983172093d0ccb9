// What a column does to the target, in a sentence and a small chart.

import { html, nothing } from "lit";
import { differenceRange, smallEffectChart } from "../../charts/effect.js";
import { evidence, lacksEvidence, listed, mayLeak, share } from "../../format.js";
import type { Feature, Report } from "../../index.js";
import type { Effect } from "../../types.gen.js";
import type { View } from "../content.js";

/** A difference for each unit. */
type Reach = Record<Effect["unit"], number>;

/** The largest differences that these columns make, which give the small charts of each unit one scale. */
export function largestDifferences(features: Feature[]): Reach {
  const reach = { share: 0, target: 0 };
  for (const { effect } of features) {
    if (effect) reach[effect.unit] = Math.max(reach[effect.unit], Math.abs(effect.difference));
  }
  return reach;
}

export function effectView({ target }: Report, feature: Feature, reach: Reach): View {
  const { effect } = feature;
  if (!effect) return nothing;
  return html`<div class="effect">
    ${smallEffectChart(effect, target, reach[effect.unit], lacksEvidence(feature) ? "unsure" : "bar")}
    <p>${effect.text}.<br><small>${evidence(feature)} · difference ${differenceRange(effect, target)}</small></p>
  </div>`;
}

/** Where a column stands to the short list, in a few words. */
export function listStanding({ explained }: Report, feature: Feature): string {
  const { adds, coveredBy } = feature;
  if (!explained || feature.aside) return "";
  if (adds !== null) return adds > 0 ? `adds ${share(adds, explained.total)}` : "listed, but adds nothing";
  if (mayLeak(feature)) return "left off as a leak";
  return coveredBy?.length ? `covered by ${listed(coveredBy)}` : "not needed";
}

/** Why a column's importance and what it adds are different numbers. */
export function importanceKey({ target, explained }: Report): string {
  const meaning = `Importance is how much a column narrows down ${target.name}, even if others tell the same.`;
  if (!explained) return meaning;
  const adds = "The short list counts only what is new";
  if (target.kind === "categorical") return `${meaning} ${adds}.`;
  return `${meaning} ${adds}, and goes by amounts where importance goes by order, so large differences weigh more there.`;
}
