# Every target first installs what it needs and the machine lacks: see tools/setup.sh.

# The methods that are built. Each has conformance checks of its name in ../shared.
METHODS := anota sam pmm gsa modes audit

# R's builds get a lasting directory, so that they are incremental, and one of their own, because
# extendr is recompiled whenever cargo runs inside R and outside it in the same directory.
export PERGENE_TARGET_DIR := $(CURDIR)/src/rust/target/r

# As in src/build-rust.sh: rustup's directory is not on every PATH.
export PATH := $(PATH):$(HOME)/.cargo/bin

# The sources are UTF-8, and a bare Debian starts in an ASCII locale.
ifeq ($(shell locale charmap 2>/dev/null),ANSI_X3.4-1968)
export LC_ALL := C.UTF-8
endif

CONFORMANCE := ../shared/conformance/run
DISPUTED := $(wildcard tools/conformance-disputed.txt)
BENCHMARKS := $(if $(ONLY),$(ONLY:%=inst/bench/bench-%.R),$(sort $(wildcard inst/bench/bench-*.R)))

.PHONY: help install demo test bench document check-document lint dist check stress memcheck conformance clean
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' Makefile

install: ## Build the package and install it in your R library
	@tools/setup.sh
	R CMD INSTALL .

demo: install ## Run an analysis, print its summary and write reports to build/demo
	@tools/setup.sh demo
	Rscript tools/demo.R build/demo

test: install ## Run the Rust tests and the R tests
	@tools/setup.sh test
	cd src/rust && cargo test --workspace --locked
	Rscript tools/test.R

bench: install ## Run the benchmarks in inst/bench; ONLY=anota runs one
	@tools/setup.sh bench
	@set -e; for script in $(BENCHMARKS); do echo "== $$script"; Rscript $$script; done

document: ## Regenerate R/extendr-wrappers.R, man/ and NAMESPACE
	@tools/setup.sh document
	Rscript tools/document.R

check-document: ## Fail if `make document` would change a file
	@tools/setup.sh document
	Rscript tools/document.R --check

# lintr looks up the package's functions in the installed copy.
lint: install ## Run rustfmt, cargo check, clippy and lintr; any finding fails
	@tools/setup.sh lint
	cd src/rust && cargo fmt --all --check
	cd src/rust && cargo check --workspace --locked
	cd src/rust && cargo clippy --workspace --all-targets --locked -- -D warnings
	Rscript tools/lint.R

dist: install ## Build the source package, with its crates, in build/dist
	@tools/setup.sh test check
	tools/dist.sh

check: dist ## Run R CMD check --as-cran on it; an error or a warning fails
	tools/check.sh

stress: install ## Make 10,000 calls with awkward arguments, within 8 GB and an hour
	@tools/setup.sh test
	ulimit -v 8000000 && timeout 3600 Rscript tools/stress.R

memcheck: install ## Replay the tests' calls into Rust under gctorture() and valgrind
	@tools/setup.sh test memcheck
	mkdir -p build/memcheck && Rscript tools/replay.R record build/memcheck/calls.rds
	Rscript tools/replay.R torture build/memcheck/calls.rds
	R -d "valgrind -q --error-exitcode=1" --no-echo -f tools/replay.R --args plain build/memcheck/calls.rds

conformance: install ## Run the conformance checks in ../shared on each method
	@test -e $(CONFORMANCE) || { echo "$(CONFORMANCE) is not there." >&2; exit 1; }
	@tools/setup.sh conformance
	$(if $(DISPUTED),export PERGENE_EXCLUDE="$(abspath $(DISPUTED))";) \
	  set -e; for method in $(METHODS); do $(CONFORMANCE) $$method; done

clean: ## Remove everything that was built in this directory
	rm -rf build src/rust/target src/rust/install-target src/*.o src/*.so src/*.a
