# Print a forest's held-out accuracy, sampling columns evenly and by our probabilities, a line a table:
# Rscript uses_forest.R STEM...

library(ranger)

for (stem in commandArgs(trailingOnly = TRUE)) {
  read <- function(part) read.csv(paste0(stem, "-", part, ".csv"))
  train <- read("train")
  test <- read("test")
  scores <- read("scores")
  accuracy <- function(weights) {
    model <- ranger(
      x = train[scores$name], y = factor(train$y), num.trees = 200, split.select.weights = weights, seed = 1
    )
    mean(predict(model, test[scores$name], seed = 1)$predictions == test$y)
  }
  cat(accuracy(NULL), accuracy(scores$probability), "\n")
}
