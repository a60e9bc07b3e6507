# Board files, workloads and the oracle, for the programs and the tests.
$(BUILD)/libdatasets.a: $(call objects,$(wildcard datasets/*.c datasets/reader/*.c))
ARCHIVES := $(BUILD)/libdatasets.a $(BUILD)/libllk.a

# The reader uses iconv, which only macOS keeps outside libc.
ifeq ($(shell uname),Darwin)
LDFLAGS += -liconv
endif
