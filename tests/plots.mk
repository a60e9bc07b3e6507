test: $(BUILD)/llk-report | need-gnuplot
