# Counts from valgrind's simulation. With AGAINST=, bench/paired/compare.sh builds the two sides.
$(call objects,bench/counts/counter.c bench/counts/toggles.c): | need-valgrind
$(BUILD)/llk-counts: $(call objects,$(wildcard bench/counts/*.c) bench/run/run_record.c $(patsubst %,bench/paired/%.c,pairings side side_load)) \
                     $(CASE_OBJECTS) $(ADAPTERS) $(ARCHIVES)
	$(call say,link) $(LINK) $^ $(LIBS) -o $@

counts_options = --folder $(BUILD)/results --name $(call quote,$(NAME)) $(CASE_OPTIONS)

.PHONY: counts
counts: NAME = $(if $(AGAINST),paired-counts,counts)
counts: $(if $(AGAINST),,$(BUILD)/llk-counts) | need-valgrind ## Count instructions, mispredicted branches and cache misses (SIZES= CORES= CORE= AGAINST=)
	@$(if $(SANITIZE),echo 'valgrind cannot run a program that was built with SANITIZE=.' >&2; exit 2)
	@mkdir -p $(BUILD)/results
ifdef AGAINST
	@$(call compare_with,llk-counts) -- $(counts_options)
else
	@$(WITH_OUTSIDE) $(BUILD)/llk-counts $(counts_options) $(OUTSIDE_OPTIONS) $(CORES_OPTION)
endif
