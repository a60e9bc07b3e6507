# The paper. Its figures, tables and numbers are all made from the reference run.
PAPER := $(BUILD)/paper
LINK_PICTURES := $(patsubst docs/images/%.svg,$(PAPER)/%.pdf,$(wildcard docs/images/link-*.svg))
REFERENCE_FILES := $(wildcard bench/reference/*.csv)

$(PAPER)/link-%.pdf: docs/images/link-%.svg | need-rsvg-convert
	$(call say,pdf) rsvg-convert --format pdf $< -o $@

$(PAPER)/names.txt: $(wildcard paper/*.tex) bench/report/asked.awk
	@mkdir -p $(@D); awk -f bench/report/asked.awk paper/*.tex >$(draft) && $(keep_if_same)

$(PAPER)/numbers.tex: $(BUILD)/llk-report $(PAPER)/names.txt $(REFERENCE_FILES) plots/draw.sh \
        $(wildcard plots/*.gp plots/parts/*.gp) | need-latex need-gnuplot
	$(call say,plots) REPORT=$< FORMATS='svg pdf' sh plots/draw.sh $(PAPER)/plots >/dev/null
	@$< --names $(PAPER)/names.txt numbers $@ bench/reference

$(PAPER)/learning.tex: paper/learning.csv paper/learning.awk
	$(call say,table) awk -f paper/learning.awk $< >$@

$(PAPER)/llk.pdf: $(wildcard paper/*.tex) $(PAPER)/learning.tex $(PAPER)/numbers.tex $(LINK_PICTURES) | need-latex
	$(call say,latex) cd $(PAPER) && TEXINPUTS=$(call quote,$(CURDIR)/paper): \
	    latexmk -g -pdf -interaction=nonstopmode -halt-on-error $(call quote,$(CURDIR)/paper/llk.tex) >latexmk.log 2>&1 || \
	    { grep -A 4 '^!' llk.log || tail latexmk.log; exit 1; } >&2

.PHONY: paper paper-learning
paper-learning: $(BUILD)/llk ## Measure again what clause learning adds, for the paper
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/no-learning CPPFLAGS=-DLLK_LEARNING=0 $(BUILD)/no-learning/llk
	@sh paper/learning.sh $< $(BUILD)/no-learning/llk >$(BUILD)/learning.csv && mv $(BUILD)/learning.csv paper/

paper: $(PAPER)/llk.pdf ## Typeset the paper (after make setup-paper)
	@echo "The paper is $<"
