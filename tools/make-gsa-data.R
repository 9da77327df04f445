# Writes data/gsaDataSet.rda. Run it after a change to what simulate_time_course() draws.
# Usage, once the package is installed: Rscript tools/make-gsa-data.R

set.seed(1)
gsaDataSet <- pergene::simulate_time_course()
save(gsaDataSet, file = "data/gsaDataSet.rda", compress = "xz")
