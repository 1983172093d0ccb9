# Writes twelve public tables as CSV, with the target named y: real_tables.R FOLDER
# Each package's help page credits its tables.

# The package, the table, the target, and any columns that would give it away.
tables <- list(
  c("modeldata", "ames", "Sale_Price"),
  c("modeldata", "attrition", "Attrition"),
  c("modeldata", "cells", "class", "case"),
  c("modeldata", "credit_data", "Status"),
  c("modeldata", "mlc_churn", "churn"),
  c("modeldata", "hotel_rates", "avg_price_per_room", "historical_adr"),
  c("modeldata", "meats", "fat", "water", "protein"),
  c("modeldata", "wa_churn", "churn"),
  c("kernlab", "spam", "type"),
  c("mlbench", "DNA", "Class"),
  c("mlbench", "Satellite", "classes"),
  c("ISLR", "College", "Grad.Rate")
)
folder <- commandArgs(trailingOnly = TRUE)[1]
dir.create(folder, recursive = TRUE)
for (parts in tables) {
  table <- as.data.frame(get(data(list = parts[2], package = parts[1])))
  target <- table[[parts[3]]]
  table <- table[setdiff(names(table), parts[-(1:2)])]
  table$y <- if (is.factor(target)) ifelse(is.na(target), NA, paste0("c", as.integer(target))) else target
  write.csv(table, file.path(folder, paste0(parts[2], ".csv")), row.names = FALSE)
}
