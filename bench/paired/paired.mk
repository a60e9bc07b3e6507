# The paired comparison, behind `make compare AGAINST=`. compare.sh builds the program, and a module
# for each side, in a tree of their own: they need other flags, and no file of CORE=.
STOPWATCH := bench/run/passes/stopwatch.c
MODULE_OBJECTS := $(call objects,bench/paired/side.c $(STOPWATCH)) $(PASS_OBJECTS)

$(BUILD)/llk-paired: $(call objects,$(wildcard bench/paired/*.c) $(STOPWATCH)) $(CASE_OBJECTS) $(ADAPTERS) $(ARCHIVES)
	$(call say,link) $(LINK) $^ $(LIBS) -o $@

# Every call in a module must stay in it, though the program has functions of the same names.
$(BUILD)/libstand_ins.a: $(call objects,bench/paired/module/stand_ins.c)
SIDE_LIBRARY = $(BUILD)/libllk.a
$(BUILD)/side.so: $(MODULE_OBJECTS) $(BUILD)/libdatasets.a $(SIDE_LIBRARY) $(BUILD)/libstand_ins.a FORCE
	$(call say,link) $(LINK) -shared $(if $(filter Darwin,$(shell uname)),,-Wl$(comma)-Bsymbolic $(if $(SANITIZE),,-Wl$(comma)-z$(comma)defs)) \
	    $(if $(PLANTED),-Ialgos -DPLANTED_PERCENT=$(call quote,$(PLANTED)) bench/paired/module/planted.c -Wl$(comma)--wrap=llk_linked) \
	    $(filter-out FORCE,$^) $(LIBS) -o $@

WITH_SIDES = $(WITH_OUTSIDE) BUILD=$(BUILD) CC=$(call quote,$(CC)) CFLAGS=$(call quote,$(CFLAGS)) MAKE=$(call quote,$(MAKE_COMMAND))
# $(call compare_with,PROGRAM) starts a command line for llk-paired or llk-counts, with both sides.
compare_with = $(if $(CORE),$(call core_files,check,$(CORE)) &&) $(WITH_SIDES) bash bench/paired/compare.sh $(1) \
    $(call quote,$(AGAINST)) $(call file_options,--new,$(CORE)) $(call bench_option,cores,$(CORES))

.PHONY: compare-paired calibrate
compare-paired: | $(AFTER_SETUP)
	@$(if $(filter-out $(origin OLD) $(origin NEW),command),,echo 'Give either AGAINST=, or OLD= and NEW=.' >&2; exit 2)
	@$(call compare_with,llk-paired) $(call bench_option,threshold,$(THRESHOLD)) $(BUILD)/results/paired.csv -- $(CASE_OPTIONS)

calibrate: | $(AFTER_SETUP) ## Count how often make compare sees a planted slowdown (RUNS= TRIALS=)
	@$(WITH_SIDES) bash bench/paired/calibrate.sh $(call quote,$(or $(RUNS),20)) $(call quote,$(or $(TRIALS),0/5 8/5 3/1))
