# Writes data/kinome.rda. Run it after a change to what simulate_screen() draws.
# Usage, once the package is installed: Rscript tools/make-pmm-data.R

pathogens <- c(
  "ADENO",
  "BARTONELLA",
  "BRUCELLA",
  "LISTERIA",
  "RHINO",
  "SALMONELLA",
  "SHIGELLA",
  "VACCINIA"
)
reagents <- data.frame(
  siRNA = factor(c(1:3, 1:4, "Pooled", 1:4)),
  company = factor(rep(c("Ambion", "Dharmacon", "Qiagen"), c(3, 5, 4))),
  weight = c(2L, 2L, 2L, 1L, 1L, 1L, 1L, 2L, 1L, 1L, 1L, 1L)
)
draw <- function() {
  pergene::simulate_screen(826, pathogens, 12, 0.015, 0.02, 1.5, reagents$weight)$screen
}

set.seed(1)
infection <- draw()
cells <- draw()
failed <- sample.int(nrow(infection), nrow(infection) / 20)

# Further digits are noise that does not compress.
readout <- function(screen) replace(round(screen$y, 2), failed, NA)

kinome <- data.frame(
  GeneID = as.integer(factor(infection$GeneID)),
  GeneName = factor(infection$GeneID),
  condition = factor(infection$condition),
  siRNA = reagents$siRNA[infection$reagent],
  company = reagents$company[infection$reagent],
  CellCount = readout(cells),
  InfectionIndex = readout(infection),
  weight_library = infection$weight
)
save(kinome, file = "data/kinome.rda", compress = "xz")
