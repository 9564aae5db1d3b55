PYTHON ?= python3
BIN := .venv/bin

FOLDERS := examples firmware formal linux rtl sim src tests
SV_FILES = $(shell find $(FOLDERS) -name '*.sv')
C_FILES = $(shell find $(FOLDERS) -name '*.[ch]' -o -name '*.cpp')
VERIBLE_FORMAT := $(BIN)/verible-verilog-format --flagfile=.verible-format

.PHONY: setup demo test test-linux regress prove survey mutants coverage lint format

setup: .venv/.synced

.venv/.synced: pyproject.toml uv.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv sync --quiet --locked --inexact --python $(BIN)/python
	touch $@

demo: setup
	$(BIN)/keytile demo

test: setup
	$(BIN)/pytest --numprocesses=auto --dist=worksteal

test-linux: setup
	$(BIN)/pytest -m linux tests/linux

regress: setup
	$(BIN)/pytest --numprocesses=auto --dist=worksteal -m regress

prove: setup
	$(BIN)/pytest --numprocesses=auto --dist=worksteal -m "" tests/formal

survey: setup
	@PYTHONPATH=tests $(BIN)/python -m survey

mutants: setup
	$(BIN)/python tests/mutate.py

coverage: setup
	$(BIN)/python tests/rtl_coverage.py

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	@$(VERIBLE_FORMAT) --verify --inplace $(SV_FILES)
	@$(BIN)/verible-verilog-lint --rules_config=.verible-lint $(SV_FILES)
	$(BIN)/python tests/lint_rtl.py

format: setup
	$(BIN)/ruff check --select=I --fix
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(C_FILES)
	@$(VERIBLE_FORMAT) --inplace $(SV_FILES)
