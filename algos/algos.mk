# The library. Every file in algos/cores/ is enrolled by its name, and so is every C file in CORE=
# that defines an llk_core of that name. adapters/ takes the other files of CORE=.
CORE_ORDER := $(patsubst %,algos/cores/%.c,scan corner dfs bfs01 span bitset table rays flood rangemax packed)
CORE_FILES := $(wildcard $(CORE_ORDER)) $(filter-out $(CORE_ORDER),$(sort $(wildcard algos/cores/*.c)))
LIBRARY_SOURCES := $(sort $(filter-out algos/cores/%,$(wildcard algos/*.c algos/*/*.c)))
CORE_LIST := $(BUILD)/generated/core_list.h
core_files = COMPILE=$(call quote,$(CC) -std=c11 $(INCLUDES) $(CPPFLAGS) $(CFLAGS)) sh mk/core-files.sh $(1) $(call quote,$(2)) $(3)
USER_CORE_FILES := $(if $(CORE),$(shell $(call core_files,library,$(CORE))))
USER_CORE_NAMES := $(basename $(notdir $(USER_CORE_FILES)))
USER_CORE_OBJECTS := $(USER_CORE_NAMES:%=$(BUILD)/obj/user/%.o)
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES) $(CORE_FILES)) $(USER_CORE_OBJECTS)
SONAME := libllk.so.$(firstword $(subst ., ,$(VERSION)))
FOR_APPLE := $(findstring -apple-,$(shell $(CC) -dumpmachine 2>/dev/null))

$(CORE_LIST): FORCE
	@$(if $(CORE),$(call core_files,check,$(CORE),$(if $(filter all dropin install,$(or $(MAKECMDGOALS),all)),explain)))
	@mkdir -p $(@D); sh mk/core-list.sh $(foreach file,$(CORE_FILES) $(USER_CORE_FILES),$(call quote,$(file))) >$(draft) && $(keep_if_same)

# No POSIX here: the library is C11 and libc alone.
$(LIBRARY_OBJECTS): POSIX =
$(LIBRARY_OBJECTS): EXTRA = -fPIC -fvisibility=hidden $(if $(FOR_APPLE),,-fno-semantic-interposition) -DLLK_BUILD_SHARED $(TUNING)
$(LIBRARY_OBJECTS): | $(CORE_LIST)
$(BUILD)/libllk.a: $(LIBRARY_OBJECTS) $(CORE_LIST)

# A user's core is compiled on every run: another folder may hold an older file of the same name.
$(BUILD)/obj/user/%.o: FORCE $(BUILD)/generated/flags
	$(call say,cc) $(CC) $(filter-out -Wconversion $(STRICT),$(ALL_CFLAGS)) -c $(call quote,$(filter $*.c %/$*.c,$(USER_CORE_FILES))) -o $@

# A program finds the library by the name inside it. On macOS that is a path, which make install changes.
apple_name = -install_name $(call quote,$(abspath $(BUILD))/$(SONAME)) -headerpad_max_install_names
$(BUILD)/libllk.so: $(LIBRARY_OBJECTS) $(CORE_LIST)
	$(call say,link) $(LINK) -shared $(if $(FOR_APPLE),$(apple_name),-Wl,-soname,$(SONAME)) $(LIBRARY_OBJECTS) -o $@
	@ln -sf libllk.so $(BUILD)/$(SONAME)
