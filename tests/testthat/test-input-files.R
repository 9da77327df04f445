skip_if_not_installed("data.table")

clean <- rbind(`007` = c(a = 1.5, `b c` = 20), `1E5` = c(NA, 0), `NA` = c(3, 4), `007` = c(5, 6.25))
lines <- c("id,a,b c", "007,1.5,20", "1E5,,0", "NA,3,4", "007,5,6.25")

saved <- function(lines, end = "\n", ext = ".txt", open = file) {
  path <- withr::local_tempfile(fileext = ext, .local_envir = parent.frame())
  connection <- withr::local_connection(open(path, "wb"))
  writeLines(enc2utf8(lines), connection, sep = end, useBytes = TRUE)
  path
}

test_that("the ordinary forms of a table all give the clean result", {
  forms <- list(
    lines,
    c(paste0("\ufeff", lines[[1]]), lines[-1]),
    chartr(",.", ";,", lines),
    chartr(",.", "\t,", lines),
    paste0("\"", gsub(",", "\",\"", lines), "\""),
    gsub(",", " , ", lines),
    paste0(lines, ","),
    c("Counts, by gene", "# one, two, three", "", lines[1:2], ",,", lines[3:5], "", "# end"),
    c("A title,,", lines),
    c("a,b c", lines[-1]),
    c("#id,a,b c", sub(",,", ",NA,", lines[-1])),
    c("\"a\" \"b c\"", chartr(",", " ", sub(",,", ",NA,", lines[-1]))),
    c(lines, "__no_feature,9,9", "Total,9.5,30.25"),
    paste0(c("", 1:4), ",", c(lines[[1]], paste0("g", lines[-1])))
  )
  for (form in utils::head(forms, -1)) {
    expect_identical(read_expression(saved(form)), clean)
  }
  expect_identical(rownames(read_expression(saved(forms[[14]]))), paste0("g", rownames(clean)))
  expect_identical(read_expression(saved(lines, "\r\n", ".csv.gz", gzfile)), clean)
  expect_identical(read_expression(saved(lines, "\r")), clean)
})

test_that("the formats of featureCounts, GCT, MAGeCK and HTSeq are known", {
  read <- \(...) read_expression(saved(chartr(",", "\t", c(...))))
  x <- read("# Program", "Geneid,Chr,Start,End,Strand,Length,s.bam", "g,1;1,5;9,7;12,+;+,7,3")
  expect_identical(x[, , drop = FALSE], cbind(s.bam = c(g = 3)))
  expect_identical(attr(x, "annotation")$Length, 7L)
  x <- read("#1.2", "2,2", "NAME,Note,1,2", "g,7,1,2", "h,5\" end,3,4")
  expect_identical(dimnames(x), list(c("g", "h"), c("1", "2")))
  expect_identical(attr(x, "annotation")$Note, c("7", "5\" end"))
  expect_identical(dim(read("#1.3", "1,2,1,1", "id,n,a,b", "dose,na,low,high", "g,x,1,2")), 1:2)
  expect_identical(
    attr(read("sgRNA,Gene,a", "s1,\u00e9,1", "s2,7SK,2"), "annotation")$Gene,
    c("\u00e9", "7SK")
  )
  expect_identical(read("g,1", "h,2", "__ambiguous,3")[, 1], c(g = 1, h = 2))
})

test_that("what is ambiguous or broken gets a message that names the cause", {
  expect_argument_error(read_expression(saved(c(lines, "g,n.d.,1"))), "n.d..*\"a\".*row 5 \\(g\\)")
  expect_argument_error(read_expression(saved(append(lines, "g,1", 2))), "Line 3")
  expect_argument_error(read_expression(saved(c("g,1,2", "h,3,4"))), "header = TRUE")
  expect_identical(dim(read_expression(saved(c("g,1,2", "h,3,4")), header = FALSE)), c(2L, 2L))
  thousands <- saved(c("id\ta", "g\t1,234", "h\t5"))
  expect_argument_error(read_expression(thousands), "thousands")
  expect_identical(read_expression(thousands, decimal = ".")[[1]], 1234)
  expect_identical(read_expression(thousands, decimal = ",")[[1]], 1.234)
  expect_argument_error(read_expression(saved(character())), "no table")
  expect_argument_error(read_expression(tempdir()), "not a file")
  expect_one_warning(read_expression(saved(c(lines, "2-Sep,1,1", "SEPT2,1,1"))), ": 2-Sep\\.")
})

test_that("other encodings must be named, and a cut archive is refused", {
  path <- withr::local_tempfile()
  for (encoding in c("windows-1252", "UTF-16")) {
    writeBin(iconv("id,\u00e9\ng,1\n", "UTF-8", encoding, toRaw = TRUE)[[1]], path)
    expect_argument_error(read_expression(path), "encoding")
    expect_identical(colnames(read_expression(path, encoding = encoding)), "\u00e9")
  }
  whole <- saved(c("id,a", paste0("g", 1:5000, ",", 1:5000)), open = gzfile)
  writeBin(readBin(whole, "raw", file.size(whole) / 2), path)
  expect_argument_error(read_expression(path), "cut short")
})

test_that("a sample sheet keeps its names and codes as typed", {
  expected <- data.frame(
    sex = "F",
    dose = c(0.5, NA),
    lot = c("01", "02"),
    n = 1:2,
    row.names = c("007", "NA")
  )
  sheet <- c("sample;sex;dose;lot;n", "007;F;0,5;01;1", "NA;F;NA;02;2")
  expect_identical(read_samples(saved(c("My study", sheet))), expected)
  expect_identical(read_samples(saved(c("sex;dose;lot;n", sheet[-1]))), expected)
  groups <- data.frame(group = c("a", "a", "b"), row.names = c("s", "t", "u"))
  expect_identical(read_samples(saved(c("Title", "id,group", "s,a", "t,a", "u,b"))), groups)
  expect_identical(read_samples(saved(c("group", "s,a", "t,a", "u,b"))), groups)
  expect_one_warning(read_samples(saved(c("id,age", "a,31", "b,45", "c,52", "d,old"))), "age")
  expect_argument_error(read_samples(saved(sheet[c(1, 2, 2)])), "007")
})

test_that("a workbook is read like text, and its date cells are noticed", {
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  path <- withr::local_tempfile(fileext = ".xlsx")
  book <- openxlsx::createWorkbook()
  openxlsx::addWorksheet(book, "counts")
  openxlsx::writeData(book, 1, "A title")
  openxlsx::writeData(
    book,
    1,
    list2DF(c(list(id = rownames(clean)), table_columns(clean))),
    startRow = 3
  )
  openxlsx::saveWorkbook(book, path)
  expect_identical(read_expression(path), clean)
  openxlsx::writeData(book, 1, as.Date("2020-09-02"), startRow = 4)
  openxlsx::saveWorkbook(book, path, overwrite = TRUE)
  expect_one_warning(read_expression(path), "2020-09-02")
  expect_argument_error(read_expression(path, sheet = "absent"), "sheet")
})

test_that("series matrices, STAR's counts and genes that look like headings are read", {
  geo <- c("!Series_title\t\"A, b\"", "!Sample_title\tx\ty", "!series_matrix_table_begin")
  body <- chartr(",", "\t", sub(",,", ",null,", lines))
  expect_identical(read_expression(saved(c(geo, body, "!series_matrix_table_end"))), clean)
  for (gene in c("gene-thrL", "Idua", "Timeless")) {
    found <- read_expression(saved(c(paste0(gene, "\t12"), "g\t3", "__no_feature\t9")))
    expect_identical(found[, 1], stats::setNames(c(12, 3), c(gene, "g")))
  }
  expect_identical(rownames(read_expression(saved(c("N_unmapped\t9\t9", "g\t1\t2")))), "g")
  expect_identical(colnames(read_expression(saved(c("ID_REF,1,2", "g,3,4")))), c("1", "2"))
})

test_that("a note in the margin and numbers as names leave a sample sheet whole", {
  noted <- read_samples(saved(c("sample,group,", "s1,ctl,low RIN", "s2,trt,", "s3,trt,")))
  expect_identical(
    noted["group"],
    data.frame(group = c("ctl", "trt", "trt"), row.names = paste0("s", 1:3))
  )
  expect_identical(
    read_samples(saved(c("id,p53", "a,null", "b,null", "c,n/a")))$p53,
    c("null", "null", NA)
  )
  expect_identical(row.names(read_samples(saved(c(",group,n", "1,a,5", "2,a,6")))), c("1", "2"))
})

test_that("a data frame's numeric identifiers and lengths are no samples", {
  frame <- data.frame(gene_id = c(1e5, 7), Length = 3:4, a = 1:2)
  expect_identical(as_gene_matrix(frame), cbind(a = c(`100000` = 1, `7` = 2)))
  expect_identical(as_gene_matrix(frame[-1]), cbind(a = c(1, 2)))
})

test_that("margins, notes and bands of groups neither hide the header nor become data", {
  wide <- paste0(lines, c(",,,,,Note: raw", ",,,,,", ",,,,check,", ",,,,,", ",,,7,,"))
  for (form in list(wide, c("Table S1,,,,,,,", wide), c(",WT,KO", lines))) {
    expect_identical(read_expression(saved(form)), clean)
  }
  banded <- read_expression(saved(c("Table 1,WT,,KO,", "gene,1,2,1,2", "g,5,6,7,8", "h,1,1,1,1")))
  expect_identical(rownames(banded), c("g", "h"))
  expect_identical(
    rownames(read_expression(saved(c(",a,b", "IDS,1,2", "SET,3,4", "g,5,6")))),
    c("IDS", "SET", "g")
  )
  doses <- data.frame(dose = c("ctl", "low", "high"), row.names = paste0("S", 1:3))
  rows <- paste0(row.names(doses), ",", doses$dose)
  for (form in list(
    c("dose", rows),
    c("My study", "mouse,dose", rows),
    c(paste("Line", 1:6), "id,dose", rows)
  )) {
    expect_identical(read_samples(saved(form)), doses)
  }
  expect_identical(
    read_samples(saved(paste0(c("id,dose", rows), c(",,", ",,", ",,redo", ",,")))),
    doses
  )
  expect_argument_error(read_expression(saved(lines), encoding = "ANSI"), "encoding")
})

test_that("a data frame's row names outrank a repeating column, and row numbers are no sample", {
  values <- cbind(a = c(g = 1, h = 2), b = 3)
  expect_identical(as_gene_matrix(data.frame(Chr = "1", Start = 5:6, values)), values)
  expect_identical(as_gene_matrix(data.frame(X = 1:2, gene = c("g", "h"), values)), values)
  expect_identical(
    colnames(as_gene_matrix(data.frame(organoid = 1:2, ref = 3:4))),
    c("organoid", "ref")
  )
})
