// A report in a headline and a few sentences.

import { html, type TemplateResult } from "lit";
import { count, leading, rankedFeatures, share } from "../../format.js";
import type { Feature, Report } from "../../index.js";
import { lacksEvidence, mayLeak } from "./state/results.js";

interface Summary {
  headline: string;
  sentences: string[];
}

/** How many columns are named after the best. */
const RUNNERS_UP = 2;

function listNames(features: Feature[]): string {
  return new Intl.ListFormat("en").format(features.map(({ name }) => name));
}

/** Whether the best column tells nothing alone, and the second is the one that it needs. */
function leadAsPair(best: Feature, second: Feature | undefined): boolean {
  return best.verdict?.code === "only-together" && second?.name === best.partner;
}

function intervalReaches(feature: Feature, best: Feature): boolean {
  return (feature.interval?.[1] ?? 0) >= (best.interval?.[0] ?? 0);
}

function headlineOf(best: Feature, asPair: boolean, target: string): string {
  const subject = asPair ? `${best.name} and ${best.partner} together tell` : `${best.name} tells`;
  const caveat = mayLeak(best) ? ", but it may be a leak" : "";
  return `${subject} the most about ${target}${caveat}.`;
}

function sizeSentence(best: Feature, entropy: number): string {
  const condition = best.partner ? `, once ${best.partner} is known` : "";
  return `It removes ${share(best.importance, entropy)} of the uncertainty${condition}.`;
}

function runnersUpSentence(runnersUp: Feature[], best: Feature): string {
  const close = runnersUp.filter((feature) => intervalReaches(feature, best));
  if (close.length > 0) return `${listNames(close)} ${close.length > 1 ? "are" : "is"} too close to call.`;
  return `Next ${runnersUp.length > 1 ? "come" : "comes"} ${listNames(runnersUp)}.`;
}

function evidenceSentence(significant: number, ranked: number): string {
  if (significant === ranked && significant > 1) return `All ${count(ranked, "column")} beat chance.`;
  return `${count(significant)} of ${count(ranked, "column")} ${significant > 1 ? "beat" : "beats"} chance.`;
}

function summarise(report: Report): Summary {
  const { target } = report;
  const ranked = rankedFeatures(report);
  const [best, second] = ranked;
  if (!best) {
    return {
      headline: "No column can be ranked.",
      sentences: ["All are set aside as identifiers, constant or empty."],
    };
  }
  if (report.orderedBy !== "importance") {
    return {
      headline: `${best.name} comes first by ${leading(report).title}.`,
      sentences: ["This order does not allow for chance.", "Turn on Importance in the settings for one that does."],
    };
  }
  const significant = ranked.filter((feature) => !lacksEvidence(feature));
  if (significant.length === 0) {
    return {
      headline: `No column tells more about ${target.name} than chance would.`,
      sentences: [
        "The order below means nothing.",
        `With ${count(report.rows, "row")}, a weak effect could still be hidden.`,
      ],
    };
  }

  const asPair = leadAsPair(best, second);
  const leaders = asPair ? [best, second] : [best];
  const runnersUp = significant.filter((feature) => !leaders.includes(feature)).slice(0, RUNNERS_UP);
  const sentences: string[] = [];
  if (asPair) sentences.push(`Alone, ${best.name} shows nothing.`);
  sentences.push(sizeSentence(best, target.entropy));
  if (runnersUp.length > 0) sentences.push(runnersUpSentence(runnersUp, best));
  sentences.push(evidenceSentence(significant.length, ranked.length));
  return { headline: headlineOf(best, asPair, target.name), sentences };
}

export function summaryView(report: Report): TemplateResult {
  const { headline, sentences } = summarise(report);
  return html`<div class="summary" part="summary">
    <h2 tabindex="-1">${headline}</h2>
    <p>${sentences.join(" ")}</p>
  </div>`;
}
