# Time one job of praznik (C, on all cores): Rscript time_praznik.R JOB FILE
# Prints the same JSON as time_python.py. Its times include its own binning, which it does on every call.
library(praznik)
args <- commandArgs(TRUE)
table <- read.csv(args[2], stringsAsFactors = TRUE)
y <- table$label
x <- table[, !(names(table) %in% c("label", "amount"))]
job <- switch(args[1],
  mi = function() miScores(x, y),
  mrmr = function() MRMR(x, y, 20)$selection - 1,
  jmi = function() JMI(x, y, 20)$selection - 1,
  pairs = function() jmiMatrix(x, y)
)
times <- c()
while (length(times) < 5 && sum(times) < 5) {
  start <- Sys.time()
  answer <- job()
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
if (args[1] == "pairs") { # the pair that tells the most beyond its two columns
  gain <- answer - outer(miScores(x, y), miScores(x, y), "+")
  answer <- sort(which(gain == max(gain), arr.ind = TRUE)[1, ]) - 1
}
cat(sprintf('{"seconds": %.6f, "answer": [%s]}', min(times), paste(sprintf("%.17g", answer), collapse = ",")))
