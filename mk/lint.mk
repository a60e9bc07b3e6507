# Formatting and static checks. FILES= narrows them. A released fixture stays as it was released.
FILES ?= $(shell find adapters algos bench bindings cli common datasets docs mk paper plots tests .ci \
             \( -path tests/released -o -path tests/boards -o -name node_modules -o -name build \) -prune -o -type f -print)
# A name becomes a target below, so it must be one that make can hold.
files = $(foreach file,$(filter $(1),$(FILES)),$(if $(call is_unfit,$(file)),$(error cannot check $(file): rename it),$(file)))
# run_on COMMAND,PATTERNS: runs the command on those files, if there are any.
run_on = $(if $(call files,$(2)),$(1) $(call files,$(2)),:)

TIDY_FLAGS = $(POSIX) $(INCLUDES) -Itests/support $$(pkg-config --cflags-only-I ncursesw cmocka benchmark) -DHAVE_STB -DHAVE_EXPAT
# At its default budget of paths for each function, the analyzer alone takes six minutes.
TIDY_FLAGS += -Xclang -analyzer-config -Xclang max-nodes=15000

# The JavaScript tools are not in Debian at versions that serve, so npm puts them under build/.
NPM_TOOLS := $(BUILD)/tools/node_modules
$(NPM_TOOLS)/.installed: mk/lint-tools.json | need-npm
	$(call say,npm) cp $< $(BUILD)/tools/package.json && cp mk/eslint.config.mjs $(BUILD)/tools && \
	    npm install --silent --no-audit --no-fund --no-package-lock --prefix $(BUILD)/tools && touch $@
$(NPM_TOOLS)/.installed: mk/eslint.config.mjs

.PHONY: format lint
format: | need-clang-format ## Format the C and C++ files
	@$(call run_on,clang-format -i,%.c %.h %.cc %.cpp)

ifneq ($(filter lint,$(MAKECMDGOALS)),)
lint: $(addprefix tidy/,$(filter-out $(NOT_TIDIED),$(call files,%.c %.cc %.cpp))) $(if $(call files,%.js %.mjs %.cjs),$(NPM_TOOLS)/.installed)
endif
lint: | need-clang-format need-shellcheck need-flake8 ## Run clang-format, clang-tidy, shellcheck, flake8 and eslint
	@$(call run_on,clang-format --dry-run -Werror,%.c %.h %.cc %.cpp)
	@$(call run_on,shellcheck -x,%.sh .ci/run)
	@$(call run_on,flake8 --max-line-length 100,%.py %.pyi)
	@$(call run_on,$(NPM_TOOLS)/.bin/eslint --max-warnings 0 -c $(BUILD)/tools/eslint.config.mjs,%.js %.mjs %.cjs)

# Fragments add the headers that they generate to GENERATED_HEADERS.
tidy/%: FORCE $(CORE_LIST) $(GENERATED_HEADERS) | need-clang-tidy
	@out=$$(clang-tidy --quiet $* -- -std=$(if $(filter %.c,$*),c11,c++17) $(TIDY_FLAGS) 2>&1) || { printf '%s\n' "$$out"; exit 1; }

.PHONY: types programs
types: types-adapters types-python types-js ## Check types: mypy, tsc and javac -Xlint

# What no test builds with the warnings on.
programs: $(BUILD)/llk-paired $(BUILD)/llk-counts $(call objects,$(wildcard bench/paired/module/*.c))
