/** Colours for classes that have no order. They are Okabe and Ito's, which colour-blind readers can tell apart. */
export const SERIES_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"];

/** Colours for the ranges of a number: light to dark, after viridis, then grey for what is outside the order. */
export const ORDINAL_COLOURS = ["#fde725", "#5ec962", "#21918c", "#3b528b", "#6a1b7a", "#999999", "#999999"];
