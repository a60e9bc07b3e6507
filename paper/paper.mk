# The paper. Its figures, tables and numbers are all made from the reference run.
PAPER := $(BUILD)/paper
LINK_PICTURES := $(patsubst docs/images/%.svg,$(PAPER)/%.pdf,$(wildcard docs/images/link-*.svg))
PAPER_RUN := bench/reference
REFERENCE_FILES := $(wildcard $(PAPER_RUN)/*.csv)

$(PAPER)/link-%.pdf: docs/images/link-%.svg | need-rsvg-convert
	$(call say,pdf) rsvg-convert --format pdf $< -o $@

$(PAPER)/names.txt: $(wildcard paper/*.tex) bench/report/asked.awk
	@mkdir -p $(@D); awk -f bench/report/asked.awk paper/*.tex >$(draft) && $(keep_if_same)

# The tables cover every case. The figures show single calls, and on random boards balanced pairs.
PAPER_FIGURES := --figures 'ranking uses size adversarial solvable shifts' --ops 'link whole' \
    --mixes 'all balanced blocked referee click screen bot search wander survey'

$(PAPER)/numbers.tex: $(BUILD)/llk-report $(PAPER)/names.txt $(REFERENCE_FILES) paper/style.gp \
        plots/draw.sh $(wildcard plots/*.gp plots/parts/*.gp) | need-latex need-gnuplot
	$(call say,plots) REPORT=$< FORMATS='svg pdf' sh plots/draw.sh $(PAPER)/plots $(PAPER_RUN) '' \
	    $(PAPER_FIGURES) --style paper/style.gp >/dev/null
	@$< data $(PAPER)/data $(PAPER_RUN)
	@$< --names $(PAPER)/names.txt numbers $@ $(PAPER_RUN)

$(PAPER)/learning.tex: paper/learning.csv paper/learning.awk
	$(call say,table) awk -f paper/learning.awk $< >$@

$(PAPER)/llk.pdf: $(wildcard paper/*.tex) $(PAPER)/learning.tex $(PAPER)/numbers.tex $(LINK_PICTURES) | need-latex
	$(call say,latex) cd $(PAPER) && TEXINPUTS=$(call quote,$(CURDIR)/paper): \
	    latexmk -g -pdf -Werror -interaction=nonstopmode -halt-on-error $(call quote,$(CURDIR)/paper/llk.tex) >latexmk.log 2>&1 || \
	    { grep -E -A 4 '^!|undefined' llk.log || tail latexmk.log; exit 1; } >&2

.PHONY: paper paper-learning
paper-learning: $(BUILD)/llk ## Measure again what clause learning adds, for the paper
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/no-learning CPPFLAGS=-DLLK_LEARNING=0 $(BUILD)/no-learning/llk
	@sh paper/learning.sh $< $(BUILD)/no-learning/llk >$(BUILD)/learning.csv && mv $(BUILD)/learning.csv paper/

paper: $(PAPER)/llk.pdf ## Typeset the paper (after make setup-paper)
	@echo "The paper is $<"
