# Board files, workloads and the oracle, for the programs and the tests.
$(BUILD)/libdatasets.a: $(call objects,$(wildcard datasets/*.c datasets/reader/*.c))
ARCHIVES := $(BUILD)/libdatasets.a $(BUILD)/libllk.a
