// The snippets for R.

import { FOLD, HOLDOUT_COMMENT, INTRODUCTION, namesOf, PERIOD, type Plan, quote } from "./parts.js";

/** Neither library is given a missing value. */
const INPUTS = `# Missing is a label of its own. A missing number becomes the median, beside an indicator.
inputs <- function(rows, medians) {
  lapply(setNames(nm = columns), function(name) {
    values <- rows[[name]]
    if (name %in% labels) return(data.frame(label = addNA(values)))
    parts <- data.frame(number = replace(values, is.na(values), medians[[name]]))
    if (anyNA(table[[name]])) parts$missing <- as.numeric(is.na(values))
    parts
  })
}

medians_of <- function(rows) {
  lapply(rows[setdiff(columns, labels)], function(values) if (all(is.na(values))) 0 else median(values, na.rm = TRUE))
}`;

const GLMNET_CLASSES = `# glmnet refuses a class of one row.
  rows <- rows[ave(seq_len(nrow(rows)), rows[[target]], FUN = length) > 1, ]
  y <- droplevels(rows[[target]])
  if (nlevels(y) == 1) return(list(guess = levels(y)))
  family <- if (nlevels(y) > 2) "multinomial" else "binomial"`;

const GLMNET_NUMBERS = `y <- rows[[target]]
  if (all(y == y[1])) return(list(guess = y[1]))
  family <- "gaussian"`;

export function glmnet(plan: Plan): string {
  const misfit = plan.hasClasses ? "deviance(path)" : "length(y) * log(deviance(path))";
  const functions = `${INPUTS}

# One matrix for each column, in which each label is an indicator.
blocks <- function(rows, medians) {
  lapply(inputs(rows, medians), function(parts) {
    if (is.null(parts$label)) return(Matrix(as.matrix(parts), sparse = TRUE))
    size <- c(nrow(parts), nlevels(parts$label))
    sparseMatrix(seq_len(nrow(parts)), as.integer(parts$label), x = 1, dims = size)
  })
}

# The zeros are there because glmnet needs two columns.
joined <- function(matrices) cbind(do.call(cbind, unname(matrices)), 0)

# A lasso, whose strength is chosen by Akaike's criterion.
fit <- function(rows) {
  ${plan.hasClasses ? GLMNET_CLASSES : GLMNET_NUMBERS}
  medians <- medians_of(rows)
  x <- blocks(rows, medians)
  path <- glmnet(joined(x), y, family = family, penalty.factor = c(rep(penalty, sapply(x, ncol)), 1))
  terms <- if (family == "multinomial") colSums(path$dfmat) else path$df
  list(path = path, lambda = path$lambda[which.min(${misfit} + 2 * terms)], medians = medians)
}

predict_rows <- function(model, rows) {
  if (!is.null(model$guess)) return(rep(model$guess, nrow(rows)))
  x <- joined(blocks(rows, model$medians))
  predict(model$path, x, s = model$lambda, type = "${plan.hasClasses ? "class" : "response"}")
}`;
  return program(plan, "\nlibrary(Matrix)\nlibrary(glmnet)", functions);
}

export function ranger(plan: Plan): string {
  const functions = `${INPUTS}

# Labels go by their codes, since ranger takes no label that is NA.
joined <- function(frames) {
  for (name in columns) names(frames[[name]]) <- paste(name, names(frames[[name]]), sep = ".")
  x <- do.call(cbind, unname(frames))
  for (i in which(sapply(x, is.factor))) x[[i]] <- factor(as.integer(x[[i]]), seq_len(nlevels(x[[i]])))
  x
}

fit <- function(rows) {
  medians <- medians_of(rows)
  x <- inputs(rows, medians)
  forest <- ranger(
    x = joined(x), y = ${plan.hasClasses ? "droplevels(rows[[target]])" : "rows[[target]]"},
    num.trees = 200, min.node.size = 10, seed = 1,
    respect.unordered.factors = "order", split.select.weights = rep(probability, sapply(x, ncol)), verbose = FALSE
  )
  list(forest = forest, medians = medians)
}

predict_rows <- function(model, rows) {
  predict(model$forest, joined(inputs(rows, model$medians)), seed = 1, verbose = FALSE)$predictions
}`;
  return program(plan, "\nlibrary(ranger)", functions);
}

export function rBaseline(plan: Plan): string {
  const guess = plan.hasClasses ? "names(which.max(base::table(rows[[target]])))" : "mean(rows[[target]])";
  const functions = `# No column was chosen, so the model is one guess for every row.
fit <- function(rows) ${guess}
predict_rows <- function(model, rows) rep(model, nrow(rows))`;
  return program(plan, "", functions);
}

const ACCURACY = `commonest <- max(base::table(actual)) / length(actual)
cat(sprintf("The commonest class has %.1f%% of the rows.\\n", 100 * commonest))
cat(sprintf("Held-out accuracy: %.4f\\n", mean(actual == predicted)))`;

const R_SQUARED = `unexplained <- sum((actual - predicted)^2) / sum((actual - mean(actual))^2)
cat(sprintf("Held-out R squared: %.4f\\n", 1 - unexplained))`;

/** `functions` defines fit and predict_rows. */
function program(plan: Plan, libraries: string, functions: string): string {
  const values = plan.inputs.map(({ name, value }) => `\n  ${quote(name)} = ${value}`);
  return `${INTRODUCTION}
if (!l10n_info()[["UTF-8"]]) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))${libraries}

target <- ${quote(plan.target)}
${plan.field} <- c(${values.join(",")}
)
columns <- names(${plan.field})
labels <- c(${namesOf(plan, true)})

types <- setNames(ifelse(columns %in% labels, "factor", "numeric"), columns)
types[target] <- "${plan.hasClasses ? "factor" : "numeric"}"
table <- read.csv(
  ${quote(plan.file)}, colClasses = types, na.strings = "", check.names = FALSE, fileEncoding = "UTF-8-BOM"
)
table <- table[!is.na(table[[target]]), ]

${functions}

${HOLDOUT_COMMENT}
judged <- table[!is.na(table$${FOLD}), ]
folds <- judged[intersect(c("${FOLD}", "${PERIOD}"), names(judged))]
actual <- predicted <- c()
for (test in split(judged, folds, drop = TRUE)) {
  train <- judged[Reduce("&", Map("!=", folds, test[1, names(folds)])), ]
  if (nrow(train) == 0) next
  actual <- c(actual, as.vector(test[[target]]))
  predicted <- c(predicted, as.vector(predict_rows(fit(train), test)))
}

model <- fit(table)
${plan.hasClasses ? ACCURACY : R_SQUARED}
`;
}
