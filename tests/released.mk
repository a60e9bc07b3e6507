test: $(BUILD)/libllk.so $(BUILD)/llk-results $(BUILD)/llk-report $(BUILD)/llk-bench
