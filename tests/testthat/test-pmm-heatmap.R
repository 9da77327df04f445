many_hits <- function(genes, conditions = c("a", "b")) {
  effects <- data.frame(GeneID = sprintf("gene%03d", seq_len(genes)))
  effects[paste0("ccg.", conditions)] <- seq(-2, 2, length.out = genes)
  effects[paste0("fdr.", conditions)] <- 0.1
  effects
}

test_that("the hits are drawn by mean effect, and returned", {
  drawn <- drawing(map <- hitheatmap(hand_effects, sharedness.score = TRUE, main = "Title"))
  expect_identical(map$ccg, rbind(a = c(`4` = -2, `1` = NA, `30` = 1), b = c(0.5, 1, 3)))
  expect_identical(map$hit["a", ], c(`4` = TRUE, `1` = NA, `30` = TRUE))
  expect_equal(map$sharedness, c(`4` = 0.475, `1` = 0.95, `30` = 0.95))
  expect_drawn(drawn, c("4", "1", "30", "a", "b", "Sharedness", "NA", "Title", "fdr < 0.2", "-3"))
  drawing(map <- hitheatmap(hand_effects, na.omit = na.omit))
  expect_identical(colnames(map$ccg), c("4", "30"))
})

test_that("crowded genes are all named on a wide device, and thinned with a note on a narrow one", {
  effects <- many_hits(300)
  expect_drawn(drawing(hitheatmap(effects), width = 25), effects$GeneID)
  expect_match(drawing(hitheatmap(effects))$text, "1 in 4 genes is named.* 25 inches", all = FALSE)
})

test_that("long condition names are broken into lines, not cut", {
  name <- "HeLa cells infected with Salmonella enterica for 24 hours"
  text <- drawing(hitheatmap(many_hits(5, c(name, "b"))))$text
  expect_match(paste(text, collapse = ""), name, fixed = TRUE)
})

test_that("parameters hold for one plot, which takes one panel of the caller's layout", {
  withr::local_pdf(NULL)
  par(mfrow = c(2, 1))
  before <- par("bg", "fg", "col", "mar", "cex.axis")
  hitheatmap(hand_effects, bg = "black", fg = "white", mar = c(3, 3, 1, 6), cex.axis = 0.5)
  expect_identical(par("mfg"), c(1L, 1L, 2L, 1L))
  expect_argument_error(hitheatmap(hand_effects, bg = "black", mar = -1), "parameter")
  expect_argument_error(hitheatmap(hand_effects, colour = "red"), "colour")
  expect_identical(par(names(before)), before)
  expect_identical(dim(expect_one_warning(hitheatmap(hand_effects, 0), "No gene")$ccg), c(2L, 0L))
})
