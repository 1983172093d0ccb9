# Run snippets, and check that each model saw the table: Rscript uses_snippets.R (TABLE SNIPPET)...

jobs <- matrix(commandArgs(trailingOnly = TRUE), nrow = 2)
for (job in seq_len(ncol(jobs))) {
  made <- new.env()
  made$df <- read.csv(jobs[1, job], check.names = FALSE, encoding = "UTF-8")
  suppressPackageStartupMessages(source(jobs[2, job], local = made, encoding = "UTF-8"))
  target <- made$df[[made$target]]
  rows <- if (inherits(made$model, "ranger")) made$model$num.samples else made$model$nobs
  stopifnot(rows == sum(!is.na(target) & target != ""))
  for (column in made$columns) stopifnot(length(unique(made$convert(made$df[[column$name]], column$kind))) > 1)
}
