import { count, leading, share } from "../../format.js";
import type { Feature, Report } from "../../index.js";

const list = (features: Feature[]): string => new Intl.ListFormat("en").format(features.map(({ name }) => name));

/** A report in a headline and a sentence or two. */
export function summarise(report: Report): [headline: string, rest: string] {
  const { target } = report;
  const ranked = report.features.filter(({ aside }) => !aside);
  const [best, ...others] = ranked;
  if (!best) return ["No column can be ranked.", "All are set aside as identifiers, constant or empty."];
  if (report.orderedBy !== "importance") {
    return [
      `${best.name} comes first by ${leading(report).title}.`,
      "This order does not allow for chance. Turn on Importance in the settings for one that does.",
    ];
  }
  const real = ranked.filter(({ verdict }) => verdict?.code !== "no-evidence");
  if (real.length === 0) {
    return [
      `No column tells more about ${target.name} than chance would.`,
      `The order below means nothing. With ${count(report.rows, "row")}, a weak effect could still be hidden.`,
    ];
  }
  const amount = `${share(best.importance, target.entropy)} of the uncertainty`;
  const partner =
    others[0]?.name === best.partner && best.verdict?.code === "only-together" ? others.shift() : undefined;
  const rest = [
    `${partner ? `Alone, ${best.name} shows nothing. ` : ""}It removes ${amount}${best.partner ? `, once ${best.partner} is known` : ""}.`,
  ];
  const next = others.filter((feature) => real.includes(feature)).slice(0, 2);
  const close = next.filter(({ interval }) => (interval?.[1] ?? 0) >= (best.interval?.[0] ?? 0));
  if (close.length > 0) rest.push(`${list(close)} ${close.length > 1 ? "are" : "is"} too close to call.`);
  else if (next.length > 0) rest.push(`Next ${next.length > 1 ? "come" : "comes"} ${list(next)}.`);
  const all = real.length === ranked.length && real.length > 1;
  rest.push(
    all
      ? `All ${count(ranked.length, "column")} beat chance.`
      : `${count(real.length)} of ${count(ranked.length, "column")} beat${real.length > 1 ? "" : "s"} chance.`,
  );
  const leaks = best.notes.some(({ code }) => code === "leak");
  return [
    `${partner ? `${best.name} and ${partner.name} together tell` : `${best.name} tells`} the most about ${target.name}${leaks ? ", but it may be a leak" : ""}.`,
    rest.join(" "),
  ];
}
