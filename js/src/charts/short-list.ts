// What the short list explains of the target, column by column, and what is left.

import type { TemplateResult } from "lit";
import { count, lacksEvidence, mayLeak, rankedFeatures, selectedFeatures, share, wholeOf } from "../format.js";
import type { Explained, Feature, GroupSummary, Report } from "../types.gen.js";
import { figure } from "./figure.js";
import { flagsOf } from "./flags.js";
import type { Space } from "./space.js";
import { STEP_HEIGHT, type Step, waterfall } from "./waterfall.js";

/** The most rows for columns. In a longer list, the last row holds all the rest. */
const COLUMN_ROWS = 6;
/** "Together" and "Unexplained". */
const TOTAL_ROWS = 2;

/** The pixels to keep for the chart. The ranking alone decides it, so it is known before the list is. */
export function shortListHeight(report: Report): number {
  const candidates = rankedFeatures(report).filter((feature) => !lacksEvidence(feature));
  return STEP_HEIGHT * (Math.min(candidates.length, COLUMN_ROWS) + TOTAL_ROWS);
}

/** Where the rows depend on each other, what is held out is more than rows. */
export function heldOut({ dependence: { group, time } }: Report): string {
  if (group && time) return "new groups in a new period";
  if (group) return "new groups";
  return time ? "a new period" : "new rows";
}

/** "23.2% to 31.3%". */
export function explainedRange({ interval: [low, high], total }: Explained): string {
  return `${share(low, total)} to ${share(high, total)}`;
}

function columnSteps(features: Feature[], { total }: Explained, mostRows: number): Step[] {
  const named = features.length > mostRows ? features.slice(0, mostRows - 1) : features;
  const rest = features.slice(named.length);
  const steps: Step[] = [];
  let reached = 0;
  const addStep = (label: string, members: Feature[]): void => {
    const adds = members.reduce((sum, feature) => sum + (feature.adds ?? 0), 0);
    const from = reached;
    reached += adds / total;
    const value = adds > 0 ? `+${share(adds, total)}` : share(adds, total);
    steps.push({ label, from, to: reached, value, colour: members.some(mayLeak) ? "warm" : "bar" });
  };
  for (const feature of named) addStep(feature.name, [feature]);
  if (rest.length > 0) addStep(`${count(rest.length)} more`, rest);
  return steps;
}

function totalSteps({ value, interval: [low, high], total, share: part }: Explained): Step[] {
  const interval: [number, number] = [low / total, high / total];
  return [
    { label: "Together", from: 0, to: part, value: share(value, total), colour: "bar", interval, isTotal: true },
    { label: "Unexplained", from: part, to: 1, value: share(total - value, total), colour: "grey" },
  ];
}

/** The short list as one picture. */
export function shortListChart(report: Report, explained: Explained, space: Space, leastHeight = 0): TemplateResult {
  const steps = columnSteps(selectedFeatures(report), explained, COLUMN_ROWS);
  return waterfall([...steps, ...totalSteps(explained)], space, leastHeight);
}

/** The figure's caption. It can stand while the list is still to come. */
export const SHORT_LIST_CAPTION = { title: "The short list", about: "What each column adds to those above it." };

export function shortListFigure(report: Report, explained: Explained, space: Space): TemplateResult {
  const features = selectedFeatures(report);
  const steps = [...columnSteps(features, explained, features.length), ...totalSteps(explained)];
  const unit = `Shares of ${wholeOf(report.target)}, measured on ${heldOut(report)}.`;
  const interval = `The line is the 95% interval, ${explainedRange(explained)}.`;
  return figure({
    ...SHORT_LIST_CAPTION,
    flags: [unit, interval, ...flagsOf(features)],
    chart: shortListChart(report, explained, space, shortListHeight(report)),
    heading: ["Column", "Adds", "95% interval"],
    rows: steps.map(({ label, value, isTotal }) => [label, value, isTotal ? explainedRange(explained) : ""]),
  });
}

/** How the target's variation splits into that between the groups and that within them. */
export function groupsFigure({ target }: Report, group: GroupSummary, space: Space): TemplateResult {
  const { between, column } = group;
  const steps: Step[] = [
    { label: "Between groups", from: 0, to: between, value: share(between, 1), colour: "bar" },
    { label: "Within them", from: between, to: 1, value: share(1 - between, 1), colour: "grey" },
  ];
  return figure({
    title: `Where ${target.name} varies`,
    about: `The rows come in ${count(group.count, "group")}${column ? `, one for each ${column}` : ""}.`,
    chart: waterfall(steps, space),
    heading: ["Part", "Share of the variation"],
    rows: steps.map(({ label, value }) => [label, value]),
  });
}
