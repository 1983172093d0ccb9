const MADE_UP = "Made-up data, generated for this site.";

/** The tables on the first screen. build/samples.js writes their files. */
export const SAMPLES = [
  {
    id: "penguins",
    title: "Penguins",
    about: "Which measurements tell three species apart?",
    credit:
      "Data: Kristen Gorman and Palmer Station Antarctica LTER, " +
      "from Allison Horst's penguins repository (CC0), by way of vega-datasets.",
    target: "Species",
  },
  {
    id: "countries",
    title: "Countries",
    about: "What goes with a long life, when the link is far from a straight line?",
    credit:
      "Free data from Gapminder.org, under CC BY 4.0 (creativecommons.org/licenses/by/4.0), by way of vega-datasets. " +
      "Health is life expectancy in years, and income is GDP per person.",
    target: "health",
  },
  {
    id: "leak",
    title: "Loan defaults",
    about: "Made up, with a leak: one column is too good to be true.",
    credit: `${MADE_UP} The collections status is only recorded after a default.`,
    target: "defaulted",
  },
  {
    id: "identifier",
    title: "Customer churn",
    about: "Made up, with an identifier that seems to explain it all.",
    credit: `${MADE_UP} Only the contract, the months subscribed and the support calls have an effect.`,
    target: "cancelled",
  },
  {
    id: "interaction",
    title: "Tomato yields",
    about: "Made up, with two columns that matter only together.",
    credit: `${MADE_UP} Each variety prefers a different soil, and yield peaks at 24 °C.`,
    target: "yield_kg",
  },
];
