# Opens a report in headless Chromium and runs `script`, the body of an async function, in it.
# Returns the script's `value` and the `console` lines. The script may call type(label, value) and
# click(text).
in_browser <- function(page, script) {
  testthat::skip_on_cran()
  browser <- Sys.which("chromium")
  testthat::skip_if(!nzchar(browser) && !nzchar(Sys.getenv("CI")), "Chromium is not installed")
  driver <- c(
    "<script>",
    "const type = (label, value) => {",
    "  const input = [...document.querySelectorAll('input')].find((at) => at.ariaLabel === label);",
    "  input.value = value; input.dispatchEvent(new Event('input'));",
    "};",
    "const click = (text) => [...document.querySelectorAll('button, label')]",
    "  .find((node) => node.textContent.trim() === text).click();",
    "const text = (selector) => document.querySelector(selector).textContent;",
    "(async () => {",
    script,
    "})().then((value) =>",
    "  document.body.replaceChildren('@@' + encodeURIComponent(JSON.stringify(value)) + '@@'));",
    "</script>"
  )
  folder <- withr::local_tempdir()
  paths <- file.path(folder, c("driven.html", "log"))
  writeLines(c(readLines(page, encoding = "UTF-8"), driver), paths[[1]], useBytes = TRUE)
  options <- c(
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--enable-logging=stderr",
    shQuote(paste0("--user-data-dir=", folder)),
    "--dump-dom",
    shQuote(paste0("file://", paths[[1]]))
  )
  environment <- paste0(c("HOME=", "TMPDIR="), shQuote(folder))
  dom <- system2(
    browser,
    options,
    stdout = TRUE,
    stderr = paths[[2]],
    env = environment,
    timeout = 120
  )
  answer <- sub(".*<body>@@(.*)@@.*", "\\1", grep("<body>@@", dom, value = TRUE))
  list(
    value = if (length(answer) == 1) {
      jsonlite::fromJSON(`Encoding<-`(utils::URLdecode(answer), "UTF-8"))
    },
    console = grep("CONSOLE", readLines(paths[[2]]), value = TRUE)
  )
}
