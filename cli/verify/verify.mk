ADAPTER_OBJECTS = $(call objects,$(wildcard adapters/*.c))
$(BUILD)/llk: $(ADAPTER_OBJECTS)

verify_option = $(if $(2),--$(1) $(call quote,$(2)))
# With an outside file, only the files of CORE= are checked, so those in the library must be named.
verified_cores = $(or $(subst $(comma), ,$(CORES)),$(if $(OUTSIDE_OPTIONS),$(USER_CORE_NAMES)))

.PHONY: verify
# What verify prints is a board file, so the build's lines go to standard error.
verify: SAY_TO = >&2
verify: $(BUILD)/llk ## Check cores against the oracle (CORE=bot.py for yours; CORES= BOARD= SEED= ROUNDS= MAX_SIDE=)
	@$(WITH_OUTSIDE) $(BUILD)/llk verify $(OUTSIDE_OPTIONS) \
	    $(foreach name,$(verified_cores),--core $(call quote,$(name))) \
	    $(call verify_option,seed,$(SEED)) $(call verify_option,rounds,$(ROUNDS)) \
	    $(call verify_option,seconds,$(CALL_SECONDS)) $(call verify_option,boards,$(BOARD)) \
	    $(call verify_option,select,$(SELECT)) $(call verify_option,lines,$(BOARD_LINES)) \
	    $(call verify_option,encoding,$(ENCODING))

# For a recipe that times cores: COMMAND || $(call explain_fault,PREFIX). It needs $(BUILD)/llk.
explain_fault = $(WITH_OUTSIDE) sh cli/verify/explain_fault.sh $(call quote,$(1)) $(call quote,$(CORE)) \
    $(BUILD)/llk $(OUTSIDE_OPTIONS)

$(BUILD)/tests/test_checker: $(ADAPTER_OBJECTS) $(call objects,$(wildcard cli/verify/trial*.c cli/verify/checker*.c) cli/verify/ticker.c cli/print.c cli/draw_path.c cli/look.c)
