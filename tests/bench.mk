# The benchmark's suites. llk-bench-faulty is llk-bench with cores that misbehave, on a machine
# whose pace the test sets.
$(BUILD)/tests/test_results $(BUILD)/tests/test_results_summary: $(RESULTS_OBJECTS) $(REPORT_OBJECTS)

$(BUILD)/tests/llk-bench-faulty: $(filter-out %/control.o,$(BENCH_OBJECTS)) $(call objects,tests/bench/faulty.c) $(ADAPTERS) $(ARCHIVES)
	$(call say,link) $(link_bench)

test: $(BUILD)/llk $(BUILD)/llk-bench $(BUILD)/llk-results $(BUILD)/tests/llk-bench-faulty
