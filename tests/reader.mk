# The reader's suites test XML where expat is there, and its absence where it is not.
READER_TESTS := $(call objects,$(wildcard tests/test_reader_*.c))
$(READER_TESTS): $(call probed,expat)
$(READER_TESTS): ALL_CFLAGS += $(call cflags_of,expat)
