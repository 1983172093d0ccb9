// Finishes the lessons' pages: formulas as MathML, and the way through the course.

import temml from "temml";

/** Each lesson's page, its subject and its claim, which is its heading. */
const COURSE = [
  ["correlation", "Correlation", "Correlation sees only lines"],
  ["entropy", "Entropy", "Uncertainty can be counted in questions"],
  ["kl-divergence", "KL divergence", "A wrong forecast has a price"],
  ["mutual-information", "Mutual information", "Three formulas give one number"],
  ["noise", "Chance", "Noise scores above zero"],
  ["relief", "Relief", "Neighbours show what single columns hide"],
  ["using", "Using importances", "A ranking is not yet a decision"],
  ["playground", "Playground", "No metric sees everything"],
];

/**
 * Typesets \(inline\) and $$display$$ formulas. Their style attributes go, since the policy forbids them.
 * @param {string} html
 * @returns {string}
 */
function typeset(html) {
  return html.replace(/\$\$(.+?)\$\$|\\\((.+?)\\\)/gs, (_, display, inline) => {
    const math = temml
      .renderToString(display ?? inline, { displayMode: Boolean(display), throwOnError: true })
      .replace(/ style="[^"]*"/g, "");
    return display ? `<div class="formula" tabindex="0" role="group" aria-label="Formula">${math}</div>` : math;
  });
}

/**
 * @param {string} body
 * @param {number} at the lesson's place in the course
 * @returns {string}
 */
function lesson(body, at) {
  const [, subject, claim] = COURSE[at] ?? [];
  /** @type {(step: number, words: string) => string} */
  const neighbour = (step, words) => {
    const [page, , its] = COURSE[at + step] ?? [];
    return page ? `<a href="${page}.html"><small>${words}</small> ${its}</a>` : "<span></span>";
  };
  const figures = body.replaceAll(
    "</importances-lesson>",
    "$&<noscript><p class='note'>The figure here needs JavaScript.</p></noscript>",
  );
  return `<title>${claim} · Importances</title>
<script type="module" src="/src/learn.ts"></script>
<article class="prose lesson">
<p class="kicker"><a href="./">Lesson ${at + 1} of ${COURSE.length}</a> · ${subject}</p>
<h1>${claim}</h1>
${typeset(figures)}
<nav class="onward" aria-label="Lessons">${neighbour(-1, "Previous")}${neighbour(1, "Next")}</nav>
</article>`;
}

/** @returns {import("vite").Plugin} */
export function course() {
  const contents = COURSE.map(
    ([page, subject, claim]) => `<li><a href="${page}.html"><small>${subject}</small> ${claim}</a></li>`,
  );
  return {
    name: "course",
    transformIndexHtml: {
      order: "pre",
      handler(html, { path }) {
        const at = COURSE.findIndex(([page]) => path === `/learn/${page}.html`);
        return at < 0 ? html.replace("<!-- course -->", contents.join("\n")) : lesson(html, at);
      },
    },
  };
}
