# A target that needs more than a C compiler names `need-THING` as an order-only prerequisite.
# mk/dependencies.sh knows the things, and the packages that hold them.
DEPENDENCIES = CC=$(call quote,$(CC)) CXX=$(call quote,$(CXX)) sh mk/dependencies.sh

# With `make -j setup bench`, everything else waits for the installation.
AFTER_SETUP := $(filter setup setup-%,$(MAKECMDGOALS))

.PHONY: setup setup-paper setup-prove setup-dev
setup: ## Install what bench, test and llk play need
	@$(DEPENDENCIES) install main

setup-paper: ## Install LaTeX, for make paper
	@$(DEPENDENCIES) install paper

setup-prove: ## Install clang, LLVM and CaDiCaL, for make prove
	@$(DEPENDENCIES) install prove

setup-dev: ## Install the linters, sanitizers and cross compilers that CI uses
	@$(DEPENDENCIES) install dev

need-%: FORCE | $(AFTER_SETUP)
	@$(DEPENDENCIES) need $*
