# Figures, tables and index.html from a run.
$(BUILD)/llk-report: $(call objects,$(wildcard bench/report/*.c)) $(ANSWER_OBJECTS) $(RESULTS_OBJECTS) $(ARCHIVES)
	$(call say,link) $(LINK) $^ $(LIBS) -o $@

plot_option = $(if $(2),$(call quote,--$(1)=$(2)))

# For a target that draws its own run: what chose the cases to time must not narrow the figures too.
PLOT_ALL = CORES= SIZES= FILLS= MIXES= OPS=

.PHONY: plots
plots: $(BUILD)/llk-report | need-gnuplot ## Draw your latest run (RESULTS= FIGURES= CORES= SIZES= FILLS= MIXES= OPS= STYLE=)
	@REPORT=$(BUILD)/llk-report RUN_FOLDER=$(BUILD)/results sh plots/draw.sh \
	    $(call quote,$(or $(PLOTS),$(BUILD)/plots)) $(call quote,$(RESULTS)) $(call quote,$(STUDY)) \
	    $(call plot_option,cores,$(CORES)) $(call plot_option,baseline,$(BASELINE)) \
	    $(call plot_option,sizes,$(SIZES)) $(call plot_option,fills,$(FILLS)) \
	    $(call plot_option,mixes,$(MIXES)) $(call plot_option,ops,$(OPS)) \
	    $(call plot_option,figures,$(FIGURES)) \
	    $(call plot_option,style,$(STYLE)) $(call plot_option,counts,$(COUNTS))
