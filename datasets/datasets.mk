# Board files, workloads, the oracle and common/, for the programs and the tests.
$(BUILD)/libdatasets.a: $(call objects,$(wildcard common/*.c datasets/*.c datasets/*/*.c datasets/*/*/*.c))
ARCHIVES := $(BUILD)/libdatasets.a $(BUILD)/libllk.a

$(BUILD)/libdatasets.a: $(call probed,iconv)

# XML board files need expat. Without it, the reader says what to install.
READER_LIBS = $(call libs_of,expat)
$(call objects,datasets/reader/xml.c): $(call probed,expat)
$(call objects,datasets/reader/xml.c): EXTRA += $(call cflags_of,expat)
