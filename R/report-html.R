#' Write a result as a page to send to a colleague
#'
#' The report is one HTML file that needs neither R nor a network. It says what was run and found,
#' and shows the plots and the settings. Its table can be searched, sorted, filtered, given more
#' columns, and downloaded as it stands. For [gsa()], each comparison has a volcano that follows the
#' filters.
#'
#' The page holds numbers to six significant digits, or four in a table of over 600,000 values;
#' [write_workbook()] has them in full. It takes up to 20 million values. In the download, text that
#' a spreadsheet would run as a formula starts with an apostrophe.
#'
#' @param result A result of [anotaRun()], [anotaGetSigGenes()], [anotaPlotSigGenes()], [SAM()],
#'   [SAMseq()], [samr()], [pmm()], [gsa()], [audit_expression()] or [check_row_order()].
#' @param file String: the path of the page. If the write fails, an earlier file stays as it was.
#' @return `file`, invisibly.
#' @seealso [write_workbook()], [pergene-tidy]
#' @examplesIf rlang::is_installed(c("htmltools", "jsonlite"))
#' data(gsaDataSet)
#' fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, comparison(cell = c("A", "B")), "time")
#' page <- write_report(fit, tempfile(fileext = ".html"))
#' if (interactive()) browseURL(page)
#' @export
write_report <- function(result, file) {
  check_writable(if (!missing(file)) file, "file")
  content <- checked_outline(result)
  need_package("htmltools")
  need_package("jsonlite")
  data <- page_data(content, environment())
  page <- paste0(
    "<!DOCTYPE html>\n",
    htmltools::doRenderTags(report_page(content, data), indent = FALSE),
    "\n"
  )
  replace_file(file, \(path) writeBin(charToRaw(enc2utf8(page)), path))
}

#' @param content List from `outline()`.
#' @param data String from `page_data()`.
#' @noRd
report_page <- function(content, data) {
  tags <- htmltools::tags
  policy <- paste(
    "default-src 'none'; img-src data:;",
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'"
  )
  tags$html(
    lang = "en",
    tags$head(
      tags$meta(charset = "utf-8"),
      tags$meta(name = "viewport", content = "width=device-width, initial-scale=1"),
      tags$meta(`http-equiv` = "Content-Security-Policy", content = policy),
      tags$title(content$title),
      tags$link(rel = "icon", href = "data:,"),
      tags$style(asset_html("report.css"))
    ),
    tags$body(
      tags$header(tags$h1(content$title), paragraphs(content$about)),
      report_sections(content),
      tags$footer(paste("Written by pergene", utils::packageVersion("pergene"), "on", Sys.Date())),
      tags$script(id = "data", type = "application/json", htmltools::HTML(data)),
      tags$script(asset_html("report.js"))
    )
  )
}

#' @inheritParams report_page
#' @noRd
report_sections <- function(content) {
  tags <- htmltools::tags
  section <- \(title, ...) tags$section(tags$h2(title), ...)
  tags$main(
    section(
      "What was found",
      tags$div(
        class = "findings",
        tags$div(paragraphs(content$found)),
        plain_table(content$summary)
      )
    ),
    section(
      paste0("The ", content$noun, "s"),
      tags$noscript("The table needs JavaScript."),
      asset_html("table.html")
    ),
    section("Plots", tags$div(class = "figures", lapply(content$figures, embedded_figure))),
    section("Settings", plain_table(tabulate_settings(content$settings)))
  )
}

#' One of the files in inst/report, as markup
#'
#' @param name String.
#' @noRd
asset_html <- function(name) {
  path <- system.file("report", name, package = "pergene")
  htmltools::HTML(paste(readLines(path, encoding = "UTF-8"), collapse = "\n"))
}

#' @param sentences Character. One that starts with a space is a detail of the one before.
#' @noRd
paragraphs <- function(sentences) {
  paragraph <- \(text) htmltools::tags$p(class = if (startsWith(text, " ")) "detail", trimws(text))
  lapply(valid_text(unname(sentences)), paragraph)
}

#' The first rows of a small data frame
#'
#' @param table Data frame.
#' @noRd
plain_table <- function(table) {
  tags <- htmltools::tags
  most <- 100
  shown <- unname(lapply(utils::head(table, most), plain_column))
  kinds <- lapply(shown, \(column) if (is.numeric(column)) "number")
  text <- lapply(shown, \(column) {
    if (is.numeric(column)) vapply(column, format, "", digits = 3, big.mark = ",") else column
  })
  row <- \(cells, tag) {
    tags$tr(unname(Map(\(cell, kind) tag(class = kind, paste(cell)), cells, kinds)))
  }
  tags$table(
    if (nrow(table) > most) {
      tags$caption(paste("The first", most, "of", count_of(nrow(table), "row")))
    },
    tags$thead(row(valid_text(names(table)), tags$th)),
    tags$tbody(lapply(seq_len(min(nrow(table), most)), \(i) row(lapply(text, `[[`, i), tags$td)))
  )
}

#' @param figure Result of `new_figure()`.
#' @noRd
embedded_figure <- function(figure) {
  path <- withr::local_tempfile()
  width <- if (figure$is_wide) 12 else 7
  open <- \(path) grDevices::png(path, width, 5.25, units = "in", res = 120)
  # What a plot would warn of, it also shows.
  with_file_device(path, open, suppressWarnings(figure$draw(), classes = "pergene_warning_unfit"))
  image <- gsub("\n", "", jsonlite::base64_enc(readBin(path, "raw", file.size(path))), fixed = TRUE)
  caption <- valid_text(figure$caption)
  htmltools::tags$figure(
    class = if (figure$is_wide) "wide",
    htmltools::tags$img(src = paste0("data:image/png;base64,", image), alt = caption),
    htmltools::tags$figcaption(caption)
  )
}
