# The program that ranks and compares saved runs.
RESULTS_OBJECTS := $(call objects,$(patsubst %,bench/results/%.c,results result_cases ranking))
ANSWER_OBJECTS := $(call objects,bench/results/answer.c bench/results/printing.c)
REPORT_OBJECTS := $(call objects,$(patsubst %,bench/results/%.c,verdict summary rank_tables case_table pick compare)) $(ANSWER_OBJECTS)
# For the other programs that use the benchmark's passes, and those that use its cases too.
PASS_OBJECTS := $(call objects,bench/run/passes/baselines.c $(wildcard bench/run/passes/timed_*.c)) $(RESULTS_OBJECTS)
CASE_OBJECTS := $(call objects,$(wildcard bench/run/plan/*.c)) \
                $(PASS_OBJECTS) $(call objects,bench/results/printing.c bench/results/verdict.c)

$(BUILD)/llk-results: $(call objects,bench/results/results_main.c) $(REPORT_OBJECTS) $(RESULTS_OBJECTS) $(ARCHIVES)
	$(call say,link) $(LINK) $^ $(LIBS) -o $@

.PHONY: compare compare-saved
compare: $(if $(AGAINST),compare-paired,compare-saved) ## Time against a revision, file or core (AGAINST=), or compare two runs (OLD= NEW=)

compare-saved: $(BUILD)/llk-results
	@$(BUILD)/llk-results compare --folder $(BUILD)/results $(call bench_option,threshold,$(THRESHOLD)) -- $(call quote,$(OLD)) $(call quote,$(or $(NEW),latest))
