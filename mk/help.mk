# `make help`, and a warning for each variable that the goals do not use.
# A target's line in the help is the comment that follows its two # signs.
FIRST_TARGETS := all setup bench verify prove compare counts plots pick dropin install test
MAINTAINERS_TARGETS := setup-dev lint format types fuzz test-% reference% calibrate images paper-learning dist

# What each target takes, beside the variables of the build. A test holds this to the recipes.
BUILD_VARIABLES := $(TOOLCHAIN_VARIABLES) BUILD V PKG_CONFIG% %PATH
board_variables := BOARD SELECT BOARD_LINES ENCODING
case_variables := SIZES FILLS TURNS SHIFT WORKLOADS OPS MIXES USE SEED EFFORT CORES CORE MAX_SIDE $(board_variables)
run_variables := $(case_variables) NAME REPETITIONS RETIME BASELINE
takes_all := CORE
takes_bench := $(run_variables) STYLE STUDY PLOTS COUNTS FIGURES
takes_bench-full := $(takes_bench)
takes_bench-google := $(run_variables) FLAGS
takes_pick := $(run_variables)
takes_compare := THRESHOLD $(if $(AGAINST),AGAINST $(case_variables),AGAINST OLD NEW)
takes_counts := $(case_variables) NAME AGAINST
takes_plots := RESULTS CORES BASELINE STYLE STUDY PLOTS COUNTS SIZES FILLS MIXES OPS FIGURES
takes_verify := CORE CORES SEED ROUNDS CALL_SECONDS MAX_SIDE $(board_variables)
takes_prove := CORE CORES SIZES TURNS RING PROVE_SECONDS
takes_test-prove := ONLY
takes_test-mutants := MUTANTS SEED
takes_dropin := PICK CORE
takes_uninstall := PREFIX LIBDIR DESTDIR
takes_install := $(takes_uninstall) CORE
takes_test := ONLY CORE END_TO_END_TESTS
takes_test-dropin := ONLY CORE PICK
takes_test-aarch64 := ONLY CORE
takes_lint := FILES
takes_format := FILES
takes_fuzz := FUZZERS FUZZ_SECONDS
takes_calibrate := RUNS TRIALS
$(foreach goal,wheel test-python test-bindings bench-python,$(eval takes_$(goal) := PYTHON))
$(foreach goal,reference $(REFERENCE_STEPS),$(eval takes_$(goal) := INTO RUNS FROM DEALS BOARD SIZES EFFORT RETIME))
takes_reference += STEPS

TAKEN := $(sort $(foreach goal,$(GOALS),$(if $(findstring /,$(goal)),CORE,$(takes_$(goal)))))
UNUSED := $(filter-out $(TAKEN) $(BUILD_VARIABLES),$(given_on_line))
takers_of = $(sort $(foreach name,$(filter takes_%,$(.VARIABLES)),$(if $(filter $(1),$($(name))),$(name:takes_%=%))))
# A make that another one starts is handed all its variables, so only the first can tell.
ifeq ($(MAKELEVEL),0)
$(foreach unused,$(sort $(UNUSED)),$(shell awk -f mk/unused.awk $(call quote,$(unused)) $(call quote,$(GOALS)) \
    '$(TAKEN)' '$(TOOLCHAIN_VARIABLES) BUILD' '$(filter $(FIRST_TARGETS),$(call takers_of,$(unused)))' >&2))
endif

.PHONY: help
help:
	@sed -n 's/^\([a-z][a-z0-9-]*\):.*## /\1|/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort | \
	    awk -F'|' -v first='$(FIRST_TARGETS)' -v maintainers='^($(subst $(space),|,$(subst %,.*,$(MAINTAINERS_TARGETS))))$$' ' \
	        { line = sprintf("  make %-17s %s\n", $$1, $$2) } \
	        index(" " first " ", " " $$1 " ") { lines[$$1] = line; next } \
	        { rest[$$1 ~ maintainers] = rest[$$1 ~ maintainers] line } \
	        END { print "Start here:"; n = split(first, names, " "); for (i = 1; i <= n; i++) printf "%s", lines[names[i]]; \
	              printf "\nMore:\n%s\nFor maintainers:\n%s", rest[0], rest[1] }'
