hostile_names <- c(
  "<script>alert(1)</script>",
  "=1+1",
  "</script><!--",
  "007",
  "a\"b\t\u00e9_x0041_\u0001"
)

# One result of each method, whose first genes have hostile names.
one_result_of_each <- function() {
  withr::local_seed(1)
  rename <- \(x) `rownames<-`(x, replace(rownames(x), seq_along(hostile_names), hostile_names))
  sim <- simulate_translatome(300, classes = 3)
  sig <- anotaGetSigGenes(rename(sim$dataT), rename(sim$dataP), sim$phenoVec)
  two <- simulate_two_classes(300)
  sam <- SAM(rename(two$x), two$y, resp.type = "Two class unpaired", logged2 = TRUE)
  course <- simulate_time_course(300)
  comparisons <- list(comparison(cell = c("A", "B")), `<b>` = comparison(time = c("5", "0")))
  study <- tissue_study()
  colnames(study$x)[1:5] <- hostile_names
  audit <- audit_expression(displace(study$x, 1:2, c(2:1500, 1)), study$tissue, study$abundance)
  screen <- pmm(simulate_screen(300, 3)$screen, "y", simplify = FALSE)
  list(
    run = anotaRun(rename(sim$dataT), rename(sim$dataP), sim$phenoVec, performQC = FALSE),
    sig = sig,
    selection = anotaPlotSigGenes(sig, selContr = 1, maxRvmP = 0.05, performPlot = FALSE),
    sam = sam,
    samr = sam$samr.obj,
    pmm = screen,
    pmm_table = screen$ccg.matrix,
    gsa = gsa(rename(course$counts), course$samples, comparisons, filter = NULL),
    audit = audit,
    rows = audit$row_order
  )
}
