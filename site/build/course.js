// Finishes the lessons' pages: formulas as MathML, and the way through the course.

import temml from "temml";

/** Each lesson's page, its subject and its claim, which is its heading. */
const COURSE = [
  { page: "correlation", subject: "Correlation", claim: "Correlation sees only lines" },
  { page: "entropy", subject: "Entropy", claim: "Uncertainty can be counted in questions" },
  { page: "kl-divergence", subject: "KL divergence", claim: "A wrong forecast has a price" },
  { page: "mutual-information", subject: "Mutual information", claim: "Three formulas give one number" },
  { page: "noise", subject: "Chance", claim: "Noise scores above zero" },
  { page: "dependence", subject: "Groups and time", claim: "A thousand rows can be ten" },
  { page: "relief", subject: "Relief", claim: "Neighbours show what single columns hide" },
  { page: "adding", subject: "The short list", claim: "Telling is not adding" },
  { page: "using", subject: "Using importances", claim: "A ranking is not yet a decision" },
  { page: "playground", subject: "Playground", claim: "No metric sees everything" },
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
 * A link to the lesson at a place in the course or, past either end, an empty element that keeps the layout.
 * @param {number} index
 * @param {string} words
 * @returns {string}
 */
function linkTo(index, words) {
  const other = COURSE[index];
  return other ? `<a href="${other.page}.html"><small>${words}</small> ${other.claim}</a>` : "<span></span>";
}

/**
 * @param {string} body
 * @param {number} index the lesson's place in the course
 * @returns {string}
 */
function lessonPage(body, index) {
  const { subject, claim } = COURSE[index] ?? {};
  const figures = body.replaceAll(
    "</importances-lesson>",
    "$&<noscript><p class='note'>The figure here needs JavaScript.</p></noscript>",
  );
  return `<title>${claim} · Importances</title>
<script type="module" src="/src/learn.ts"></script>
<article class="prose lesson">
<p class="kicker"><a href="./">Lesson ${index + 1} of ${COURSE.length}</a> · ${subject}</p>
<h1>${claim}</h1>
${typeset(figures)}
<nav class="onward" aria-label="Lessons">${linkTo(index - 1, "Previous")}${linkTo(index + 1, "Next")}</nav>
</article>`;
}

/** @returns {import("vite").Plugin} */
export function course() {
  const contents = COURSE.map(
    ({ page, subject, claim }) => `<li><a href="${page}.html"><small>${subject}</small> ${claim}</a></li>`,
  );
  return {
    name: "course",
    transformIndexHtml: {
      order: "pre",
      handler(html, { path }) {
        const index = COURSE.findIndex(({ page }) => path === `/learn/${page}.html`);
        if (index >= 0) return lessonPage(html, index);
        return html.replace("<!-- course -->", contents.join("\n"));
      },
    },
  };
}
