# `make help` lists the targets. Each folder brings its own fragment.
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.SECONDARY:

include mk/variables.mk mk/running.mk
CFLAGS ?= -O2
CXXFLAGS ?= -O2
VERSION := $(shell sed -n 's/.*define LLK_VERSION "\(.*\)"/\1/p' algos/llk.h)

# CI adds -Werror through STRICT, for the source alone, and sanitizers through SANITIZE.
WARNINGS = -Wall -Wextra -Wconversion $(STRICT)
INCLUDES = -Ialgos -Icommon -Idatasets -Iadapters -Ibench -Icli -I$(BUILD)/generated
# Without the second, macOS hides mkdtemp and _SC_PHYS_PAGES.
POSIX = -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE
ALL_CFLAGS = -std=c11 $(POSIX) $(INCLUDES) $(WARNINGS) $(SANITIZE) $(EXTRA) $(CPPFLAGS) $(CFLAGS)
ALL_CXXFLAGS = -std=c++17 $(INCLUDES) $(WARNINGS) $(SANITIZE) $(EXTRA) $(CPPFLAGS) $(CXXFLAGS)
LINK = $(CC) $(SANITIZE) $(CFLAGS) $(LDFLAGS)
# What ends the link of every program. LDFLAGS and LDLIBS belong to the user: we never set them.
# Source files in LDLIBS are for the files of CORE=, and may have a main of their own.
USERS_LIBS = $(filter-out %.c %.cc %.cpp %.cxx,$(LDLIBS))
USERS_SOURCES = $(foreach source,$(filter-out $(USERS_LIBS),$(LDLIBS)),-Dmain=llk_unused_main $(source))
LIBS = $(READER_LIBS) $(call libs_of,iconv) $(USERS_LIBS) $(if $(USER_CORE_FILES),$(USERS_SOURCES)) -lm

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))
# Puts the draft in the place of $@ only if they differ, so that nothing is rebuilt for nothing.
draft = $@.$$$$.new
keep_if_same = if cmp -s $(draft) $@; then rm $(draft); else mv $(draft) $@; fi

.PHONY: all clean FORCE
all: $(BUILD)/libllk.a $(BUILD)/libllk.so $(BUILD)/llk ## Build the library and llk (needs only a C compiler)

include mk/setup.mk mk/optional.mk algos/algos.mk datasets/datasets.mk
include bench/results/results.mk
include $(filter-out bench/results/%,$(wildcard adapters/*.mk cli/*.mk cli/*/*.mk bench/*/*.mk))
include $(wildcard plots/*.mk paper/*.mk bindings/*.mk bindings/*/*.mk)
include $(wildcard tests/*.mk) $(filter-out $(MAKEFILE_LIST),$(wildcard mk/*.mk))

$(BUILD)/obj/%.o: %.c $(BUILD)/generated/flags
	$(call say,cc) $(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.o: %.cc $(BUILD)/generated/flags
	$(call say,c++) $(CXX) $(ALL_CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.a:
	$(call say,ar) rm -f $@; $(AR) rcs $@ $(filter %.o,$^)

# A change of compiler or flags rebuilds everything, so that a result's record of them is true.
$(BUILD)/generated/flags: FORCE | $(AFTER_SETUP) need-cc
	@mkdir -p $(@D); echo $(call quote,$(CC) $(CXX) $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) $(SANITIZE) $(STRICT)) >$(draft); $(keep_if_same)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# With other goals to come, the hidden claim on the folder stays.
clean: ## Remove build/, results included
	rm -rf $(BUILD)$(if $(filter-out clean,$(WORK)),/*)
