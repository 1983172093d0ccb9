// A report in a headline and a few sentences.

import { html, type TemplateResult } from "lit";
import { explainedRange, heldOut } from "../../charts/short-list.js";
import {
  awaitsSelection,
  count,
  lacksEvidence,
  leading,
  listed,
  mayLeak,
  rankedFeatures,
  selectedFeatures,
  share,
  wholeOf,
} from "../../format.js";
import type { Feature, Report } from "../../index.js";
import type { Explained, GroupSummary } from "../../types.gen.js";

interface Summary {
  headline: string;
  sentences: string[];
}

/** The most columns that a headline names. */
const NAMED = 3;
/** A column is named only if it adds at least this part of what the list explains. */
const NAMED_FROM = 0.05;
/** Below this share, the table explains little. It lies between Cohen's small and medium effects, 2% and 13%. */
const LITTLE = 0.05;
/** The words for a share, each from the least share that earns it. */
const AMOUNTS: [from: number, words: string][] = [
  [0.95, "nearly all"],
  [0.6, "most"],
  [0.42, "about half"],
  [0.15, "part"],
  [LITTLE, "a small part"],
];
/** From this share of the variation on, the groups are the main answer. */
const GROUPS_LEAD_FROM = 0.5;

function listNames(features: Feature[]): string {
  return listed(features.map(({ name }) => name));
}

/** The groups, if more of the target lies between them than within. */
export function leadingGroups({ dependence: { group } }: Report): GroupSummary | undefined {
  return group && group.between >= GROUPS_LEAD_FROM ? group : undefined;
}

/** The listed columns that add the most, in the list's order. */
export function mainColumns(report: Report): Feature[] {
  const features = selectedFeatures(report);
  const least = NAMED_FROM * (report.explained?.value ?? 0);
  const large = features.filter(({ adds }) => (adds ?? 0) >= least);
  const largest = large.sort((a, b) => (b.adds ?? 0) - (a.adds ?? 0)).slice(0, NAMED);
  return features.filter((feature) => largest.includes(feature));
}

function shortListSummary(report: Report, explained: Explained): Summary {
  const { target, selection } = report;
  const main = mainColumns(report);
  const amount = AMOUNTS.find(([from]) => explained.share >= from)?.[1];
  const through = `${main.length < selection.length ? "mainly through" : "through"} ${listNames(main)}`;
  const headline = amount
    ? `This table explains ${amount} of ${target.name}${main.length > 0 ? `, ${through}` : ""}.`
    : `This table explains little of ${target.name}.`;
  const subject =
    selection.length > 1 ? `${count(selection.length, "column")} together explain` : `${selection[0]} explains`;
  const size = `${share(explained.value, explained.total)} of ${wholeOf(target)}`;
  const sentences = [`Tested on ${heldOut(report)}, ${subject} ${size} (95% interval ${explainedRange(explained)}).`];
  const others = rankedFeatures(report).filter((feature) => feature.adds === null && !mayLeak(feature));
  if (others.length > 0) {
    const rest = others.length > 1 ? `The other ${count(others.length)} add` : "The other one adds";
    sentences.push(`${rest} little or nothing to that.`);
  }
  return { headline, sentences };
}

/** For a report that has no measured short list, or none yet. */
function rankingSummary(report: Report, best: Feature, significant: number): Summary {
  const { target } = report;
  const asPair = best.verdict?.code === "only-together";
  const subject = asPair ? `${best.name} and ${best.partner} together tell` : `${best.name} tells`;
  const size = share(best.importance, target.entropy);
  const isLittle = (best.importance ?? 0) < LITTLE * target.entropy;
  const ranked = count(rankedFeatures(report).length, "column");
  const sentences = [`${count(significant)} of ${ranked} ${significant > 1 ? "beat" : "beats"} chance.`];
  if (awaitsSelection(report)) {
    sentences.push("The short list is still to come: which of them are needed, and how much they explain together.");
  } else if (report.explained) {
    sentences.push(`Yet none helps to predict ${heldOut(report)}.`);
    return { headline: `This table explains little of ${target.name}.`, sentences };
  } else {
    sentences.push(`The best has an importance of ${size}. What they explain together was not measured.`);
  }
  return { headline: `${subject} the most about ${target.name}${isLittle ? ", and that is little" : ""}.`, sentences };
}

function noEvidenceSummary(report: Report): Summary {
  const { group, time } = report.dependence;
  const units = group ? count(group.count, "group") : time ? "this stretch of time" : count(report.rows, "row");
  return {
    headline: `No column tells more about ${report.target.name} than chance would.`,
    sentences: ["The order below means nothing.", `With ${units}, an effect could still be hidden.`],
  };
}

function columnsSummary(report: Report, ranked: Feature[]): Summary {
  if (report.explained && report.selection.length > 0) return shortListSummary(report, report.explained);
  const significant = ranked.filter((feature) => !lacksEvidence(feature));
  const [best] = significant;
  return best ? rankingSummary(report, best, significant.length) : noEvidenceSummary(report);
}

function summarise(report: Report): Summary {
  const { target } = report;
  const ranked = rankedFeatures(report);
  const [best] = ranked;
  if (!best) return { headline: "No column can be ranked.", sentences: ["All are set aside. The notes say why."] };
  if (report.orderedBy !== "importance") {
    const { title, id } = leading(report);
    if (best.scores[id] === null) return { headline: `No column has a score by ${title}.`, sentences: [] };
    return {
      headline: `${best.name} comes first by ${title}.`,
      sentences: ["This order does not allow for chance.", "Turn on Importance in the settings for one that does."],
    };
  }

  const { headline, sentences } = columnsSummary(report, ranked);
  const listedLeaks = selectedFeatures(report).filter(mayLeak);
  if (listedLeaks.length > 0) sentences.push(`That counts ${listNames(listedLeaks)}, which may give the answer away.`);
  if (mayLeak(best)) {
    const isLeftOut = report.explained && best.adds === null;
    return {
      headline: `${best.name} tells the most about ${target.name}, but it may be a leak.`,
      sentences: isLeftOut ? ["It is left off the short list.", ...sentences] : sentences,
    };
  }
  const group = leadingGroups(report);
  if (group && group.between > (report.explained?.share ?? 0)) {
    const between = `between one ${group.column ?? "group of rows"} and another`;
    const beyond = ranked.every(lacksEvidence) ? ["Nothing else can be told from chance."] : [];
    return {
      headline: `${share(group.between, 1)} of the variation in ${target.name} lies ${between}.`,
      sentences: [...beyond, ...sentences],
    };
  }
  return { headline, sentences };
}

export function summaryView(report: Report): TemplateResult {
  const { headline, sentences } = summarise(report);
  return html`<div class="summary" part="summary">
    <h2 tabindex="-1">${headline}</h2>
    <p>${sentences.join(" ")}</p>
  </div>`;
}
