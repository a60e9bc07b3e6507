# The recorded run in bench/reference/, and the tables and the figure that the docs take from it.
REFERENCE_STEPS := $(addprefix reference-,bench repeats maps counts study timings)

.PHONY: reference reference-docs $(REFERENCE_STEPS)
reference: ## Record the reference run again, and update the docs (BOARD= adds maps; STEPS=)
reference reference-bench reference-repeats reference-maps: $(BUILD)/llk-bench
# With INTO=, a trial goes to another folder, and the docs are left alone.
reference $(REFERENCE_STEPS): $(BUILD)/llk $(BUILD)/llk-report | need-gnuplot
	@BUILD=$(BUILD) MAKE=$(call quote,$(MAKE_COMMAND)) \
	    RUNS=$(call quote,$(or $(RUNS),5)) DEALS=$(call quote,$(or $(DEALS),100000)) \
	    bash bench/reference/record-reference.sh $(call quote,$(or $(INTO),bench/reference)) \
	    $(if $(filter reference,$@),$(foreach step,$(or $(STEPS),bench repeats $(if $(BOARD),maps) timings counts study),$(call quote,$(step))),$(@:reference-%=%))
	@$(if $(INTO),,$(update_docs))

update_docs = REPORT=$(BUILD)/llk-report sh bench/reference/update-docs.sh .
reference-docs: $(BUILD)/llk-report | need-gnuplot ## Rewrite the tables in README.md and docs/ from the reference run
	@$(update_docs)
