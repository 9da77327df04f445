# Writes data/anotaDataSet.rda. Run it after a change to what simulate_translatome() draws.
# Usage, once the package is compiled: Rscript tools/make-anota-data.R

pkgload::load_all(compile = FALSE, quiet = TRUE)

set.seed(1)
simulated <- simulate_translatome()

# Further digits are noise that does not compress.
anotaDataT <- round(simulated$dataT, 4)
anotaDataP <- round(simulated$dataP, 4)
anotaPhenoVec <- as.character(simulated$phenoVec)

save(anotaDataT, anotaDataP, anotaPhenoVec, file = "data/anotaDataSet.rda", compress = "xz")
