# Run R snippets, and print each one's columns and last line: Rscript uses_snippets.R SNIPPET...

invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
for (script in commandArgs(trailingOnly = TRUE)) {
  made <- new.env()
  printed <- capture.output(suppressPackageStartupMessages(source(script, local = made, encoding = "UTF-8")))
  stopifnot(make.names(names(made$table), unique = TRUE) == names(made$table))
  stopifnot(length(made$predict_rows(made$model, made$table)) == nrow(made$table))
  for (column in made$columns) stopifnot(!all(is.na(made$table[[column]])))
  cat(paste(made$columns, collapse = " "), "\t", tail(printed, 1), "\n", sep = "")
}
