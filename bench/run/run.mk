# The benchmark.
BENCH_OBJECTS := $(call objects,$(filter-out %_main.c,$(wildcard bench/run/*.c bench/run/*/*.c bench/run/*/*.cc))) $(RESULTS_OBJECTS)
BUILD_RECORD := $(BUILD)/generated/build_record.h
GENERATED_HEADERS += $(BUILD_RECORD)

$(BUILD_RECORD): FORCE
	@mkdir -p $(@D); sh bench/run/record.sh $(VERSION) $(call quote,$(strip $(CPPFLAGS) $(CFLAGS) $(TUNING) $(SANITIZE))) \
	    $(foreach file,$(USER_CORE_FILES),$(call quote,$(file))) >$(draft) && $(keep_if_same)

$(BUILD)/obj/bench/run/run_record.o: $(BUILD_RECORD)
$(BUILD)/obj/bench/run/timing/harness.o: EXTRA = $$(pkg-config --cflags benchmark | sed 's/-I/-isystem /g')
$(BUILD)/obj/bench/run/timing/harness.o: | need-c++ need-pkg-config need-benchmark

link_bench = $(CXX) $(SANITIZE) $(CXXFLAGS) $(LDFLAGS) $^ $$(pkg-config --libs benchmark) -pthread $(LIBS) -o $@
$(BUILD)/llk-bench: $(BENCH_OBJECTS) $(call objects,bench/run/bench_main.c) $(ADAPTERS) $(ARCHIVES)
	$(call say,link) $(link_bench)

# Not ?=, because some systems export NAME as the name of the host.
NAME = latest
bench_option = $(if $(2),--$(1) $(call quote,$(2)))
# What chooses the cases, for every program that times them.
CASE_OPTIONS = $(call bench_option,sizes,$(SIZES)) $(call bench_option,fills,$(FILLS)) \
    $(call bench_option,turns,$(TURNS)) $(call bench_option,shift,$(SHIFT)) \
    $(call bench_option,board,$(BOARD)) $(call bench_option,workloads,$(WORKLOADS)) \
    $(call bench_option,select,$(SELECT)) $(call bench_option,lines,$(BOARD_LINES)) \
    $(call bench_option,encoding,$(ENCODING)) \
    $(call bench_option,ops,$(OPS)) $(call bench_option,mixes,$(MIXES)) $(call bench_option,use,$(USE)) \
    $(call bench_option,seed,$(SEED)) $(call bench_option,effort,$(EFFORT))
# A core from CORE= runs even where CORES= narrows the field.
CORES_OPTION = $(call bench_option,cores,$(if $(CORES),$(CORES) $(USER_CORE_NAMES)))
run_bench = $(WITH_OUTSIDE) $(BUILD)/llk-bench --folder $(BUILD)/results --name $(call quote,$(NAME)) $(CASE_OPTIONS) \
    $(call bench_option,repetitions,$(REPETITIONS)) $(call bench_option,baseline,$(BASELINE)) $(call bench_option,retime,$(RETIME)) $(CORES_OPTION)
RUN_CSV = $(call quote,$(BUILD)/results/$(NAME).csv)
# The first answer should come quickly. A run that asks about something in particular takes longer over it.
FIRST_EFFORT = $(if $(strip $(CASE_OPTIONS) $(CORES) $(CORE)),,--effort 0.5)

.PHONY: bench bench-full bench-google pick
bench: ## Time and rank the cores (SIZES= SHIFT= WORKLOADS= OPS= CORES= CORE= BOARD= BASELINE= NAME=)
bench-full: ## The same with more sizes, up to 16384x16384
# Status 1 is a core's fault, which llk shrinks to a small board.
bench bench-full: $(BUILD)/llk-bench $(BUILD)/llk-results $(BUILD)/llk-report $(BUILD)/llk | need-gnuplot
	@$(run_bench) $(OUTSIDE_OPTIONS) $(if $(filter bench-full,$@),--full,$(FIRST_EFFORT)) || \
	    { [ $$? = 1 ] && $(call explain_fault,$(BUILD)/results/$(NAME).fault); }
	@$(BUILD)/llk-results rank $(RUN_CSV) $(call bench_option,baseline,$(BASELINE)) >$(call quote,$(BUILD)/results/$(NAME).txt)
	@$(MAKE) --no-print-directory plots RESULTS=$(RUN_CSV) $(PLOT_ALL) >/dev/null
	@echo; $(BUILD)/llk-results summary $(RUN_CSV) --plots $(call quote,$(or $(PLOTS),$(BUILD)/plots))

bench-google: $(BUILD)/llk-bench ## The same cases, run by Google Benchmark (FLAGS=--benchmark_filter=...)
	@$(run_bench) $(OUTSIDE_OPTIONS) --benchmark_list_tests=false $(foreach flag,$(FLAGS),$(call quote,$(flag)))

# Outside files take no part, since the drop-in cannot hold them.
pick: NAME = pick
pick: $(BUILD)/llk-bench $(BUILD)/llk-results ## Find the fastest core for USE=, SIZES= or BOARD=, and write its drop-in
	@$(if $(OUTSIDE_OPTIONS),echo 'Only an llk_core in a C file can be dropped in. make bench ranks the other files of CORE=.' >&2)
	@$(run_bench) $(if $(SIZES)$(BOARD)$(USE),,--sizes 8x18) --own-turns $(if $(OPS)$(USE),,--ops 'link batch')
	@$(BUILD)/llk-results pick $(RUN_CSV)
	@$(MAKE) --no-print-directory dropin PICK="$$($(BUILD)/llk-results winner $(RUN_CSV))"
