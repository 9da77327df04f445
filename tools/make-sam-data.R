# Writes data/samDataSet.rda. Run it after a change to what simulate_two_classes() draws.
# Usage, once the package is installed: Rscript tools/make-sam-data.R

set.seed(1)
samDataSet <- pergene::simulate_two_classes()

# Further digits are noise that does not compress.
samDataSet$x <- round(samDataSet$x, 4)

save(samDataSet, file = "data/samDataSet.rda", compress = "xz")
