// The snippets for R.

import type { Report } from "../../types.gen.js";
import { type Column, type Field, hasClasses, hasDates, quote, targetKind } from "./parts.js";

const PREAMBLE =
  "# df is your table as a data frame, with its original column names (check.names = FALSE) and NA for missing values.";

const GLMNET_CLASSES = `common <- y %in% names(which(table(y) > 1)) # glmnet refuses a class of one row
x <- x[common, ]
y <- droplevels(y[common])
model <- glmnet(x, y, family = if (nlevels(y) > 2) "multinomial" else "binomial", penalty.factor = penalty)`;

const GLMNET_NUMBERS = 'model <- glmnet(x, y, family = "gaussian", penalty.factor = penalty)';

const GLMNET_SECOND_COLUMN = `
x <- cbind(x, 0) # glmnet needs two columns
penalty <- c(penalty, 1)`;

export function glmnet(report: Report, columns: Column[]): string {
  const padding = columns.length === 1 ? GLMNET_SECOND_COLUMN : "";
  const fit = hasClasses(report) ? GLMNET_CLASSES : GLMNET_NUMBERS;
  return `${PREAMBLE}
library(glmnet)

${prepareTable(report, columns, "penalty")}

# Each label becomes an indicator with its column's penalty. A missing number becomes the median.
blocks <- lapply(x, function(values) {
  if (is.factor(values)) return(outer(as.integer(values), seq_len(nlevels(values)), "==") + 0)
  values[is.na(values)] <- if (all(is.na(values))) 0 else median(values, na.rm = TRUE)
  cbind(values)
})
widths <- sapply(blocks, ncol)
penalty <- rep(sapply(columns, function(column) column$penalty), widths)
x <- do.call(cbind, blocks)
colnames(x) <- make.unique(rep(sapply(columns, function(column) column$name), widths))${padding}
${fit}
`;
}

export function ranger(report: Report, columns: Column[]): string {
  return `${PREAMBLE}
library(ranger) # 0.17 or later, if values are missing

${prepareTable(report, columns, "probability")}

model <- ranger(
  x = as.data.frame(x), y = y, respect.unordered.factors = "order",
  split.select.weights = sapply(columns, function(column) column$probability)
)
`;
}

/** R that defines `columns`, the features `x` (named by position) and the target `y`. */
function prepareTable(report: Report, columns: Column[], field: Field): string {
  const columnLines = columns.map(
    ({ name, kind, value }) => `  list(name = ${quote(name)}, kind = "${kind}", ${field} = ${value})`,
  );
  const dateBranch = hasDates(report, columns) ? convertDates(report.settings.dates) : "";
  const isKnown = hasClasses(report) ? 'y != ""' : "!is.na(y)";
  const knownTarget = hasClasses(report) ? "droplevels(y[known])" : "y[known]";
  return `target <- ${quote(report.target.name)}
columns <- list(
${columnLines.join(",\n")}
)

convert <- function(values, kind) {
  text <- ifelse(is.na(values), "", trimws(as.character(values)))
  if (kind == "categorical") return(factor(text))${dateBranch}
  numbers <- suppressWarnings(as.numeric(text))
  replace(numbers, !is.finite(numbers), NA)
}

y <- convert(df[[target]], "${targetKind(report)}")
known <- ${isKnown}
y <- ${knownTarget}
x <- lapply(columns, function(column) convert(df[[column$name]][known], column$kind))
names(x) <- paste0("x", seq_along(x))`;
}

/** The branch of `convert` that turns dates into seconds. */
function convertDates(order: string | undefined): string {
  const longYear = dateFormat(order);
  const shortYear = longYear.replace("%Y", "%y");
  return `
  if (kind == "date") {
    text <- sub("T", " ", gsub("[/.]", "-", text))
    day <- ifelse(grepl("^[0-9]{4}", text), "%Y-%m-%d", ifelse(grepl("[0-9]{4}", text), "${longYear}", "${shortYear}"))
    time <- ifelse(grepl(":.*:", text), " %H:%M:%S", ifelse(grepl(":", text), " %H:%M", ""))
    return(as.numeric(as.POSIXct(text, format = paste0(day, time), tz = "UTC")))
  }`;
}

function dateFormat(order: string | undefined): string {
  if (order === "ymd") return "%Y-%m-%d";
  if (order === "dmy") return "%d-%m-%Y";
  return "%m-%d-%Y";
}
