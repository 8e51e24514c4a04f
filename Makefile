PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

# The tests start Python hundreds of times, and need its cache of compiled code.
unexport PYTHONDONTWRITEBYTECODE

# `env` makes old versions of make search the PATH above.
SWIPL = env swipl
LOAD_STRICTLY = $(SWIPL) -q -f none --on-warning=status --on-error=status \
  -g 'current_prolog_flag(argv, Files), load_files(Files, [imports([]), if(not_loaded)])'
TOOL = $(SWIPL) -f none --no-threads -g oska_$(1):main -t halt tools/$(1).pl --
BIN = .venv/bin
PACK = oska-$(shell sed -n "s/^version('\(.*\)')\./\1/p" pack.pl).zip

.PHONY: help run repl pack site play test test-slow lint bench verify libraries proof fit positions swipl check install distclean

help:
	@echo "make run        answer the course's example"
	@echo "make repl       open SWI-Prolog with the library loaded"
	@echo "make pack       write the archive of the SWI-Prolog pack"
	@echo "make site       write site/, a page that checks programs with nothing installed"
	@echo "make play       play in the browser"
	@echo "make test       run the linters and the tests"
	@echo "make test-slow  run the slow tests, such as those of the checker and the browser"
	@echo "make bench      measure speed, memory and strength"
	@echo "make verify     check the rating's labels, both libraries, and all of size 4"
	@echo "make libraries  build the openings and endgames again"
	@echo "make proof      prove that Black wins size 5"
	@echo "make fit        fit the evaluator's weights again, and write them"
	@echo "make positions  choose the checker's positions again"

run: .venv/ready swipl
	@$(BIN)/pyoska move '[[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]]' --side w --depth 3

repl: swipl
	@$(SWIPL) -q docs/repl.pl

pack:
	@rm -rf build/oska && mkdir -p build/oska && cp -R prolog docs README.md pack.pl build/oska
	@$(PYTHON) -m zipfile -c $(PACK) build/oska && rm -r build/oska && echo "Wrote $(PACK)"

site: .venv/ready swipl
	@$(BIN)/python tools/build_site.py $(REQUIRE:%=--require %) --points '$(POINTS)'

play: .venv/ready swipl
	@$(BIN)/pyoska serve

test: lint
	$(BIN)/pytest -q -n 2 --dist worksteal -m 'not slow'

test-slow: .venv/ready-dev swipl
	$(BIN)/pytest -q -n 3 --dist worksteal -m slow

lint: .venv/ready-dev swipl
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(LOAD_STRICTLY) -g check -t halt -- $$(find prolog pyoska bench tools -name '*.pl')
	@! grep -rnE --include='*.pl' --include='*.plt' '.{101}' prolog pyoska bench tools tests docs || \
	  { echo 'These lines of Prolog are over 100 columns wide.' >&2; exit 1; }

bench: .venv/ready-dev swipl site
	@$(BIN)/python bench/measure.py
	@$(BIN)/python bench/page.py

verify: .venv/ready swipl
	@for size in 4 5 6; do $(call TOOL,choices) $$size 4000 || exit; done
	@for size in 4 5; do $(call TOOL,libraries) verify $$size || exit; done
	@$(BIN)/python tools/agreement.py

libraries: swipl
	@for size in 4 5; do $(call TOOL,libraries) build $$size || exit; done

proof: .venv/ready swipl
	@$(BIN)/python bench/proof.py

positions: swipl
	@$(call TOOL,make_questions) >positions.new
	@mv positions.new prolog/oska/course/positions.txt

fit: .venv/ready-dev swipl
	@$(BIN)/python tools/fit.py

swipl:
	@sh .ci/install-swipl

.venv/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and "Python 3.10 or later is needed.")'
	@echo "Setting up .venv"
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv >/dev/null 2>&1 || \
	  { echo "$(PYTHON) -m venv failed. On Debian or Ubuntu, run: sudo apt-get install python3-venv" >&2; exit 1; }
	@$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[web]'
	@touch $@

.venv/ready-dev: .venv/ready
	@echo "Installing the development tools"
	@$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[web,dev]'
	@touch $@

# pack_install/1 asks for these in an archive of the whole repository. There is nothing to build.
check install distclean:
	@:
