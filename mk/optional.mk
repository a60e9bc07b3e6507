# Libraries that a system may lack. mk/probe.sh links a small program with the compiler in use, so
# a cross compiler never takes the host's libraries. It runs with the rules, not while make reads
# them, so that `make setup all` finds what it installs.
#
# Name $(call probed,NAME) as a prerequisite, and then use the two other functions in the recipe.
# The compiler's flags include -DHAVE_NAME, in capitals. Both are empty if the library is missing.
probed = $(BUILD)/generated/library_$(1)
cflags_of = $$(sed -n 1p $(call probed,$(1)))
libs_of = $$(sed -n 2p $(call probed,$(1)))

OPENMP = -fopenmp
$(call probed,%): FORCE | $(BUILD)/generated/flags
	@OPENMP=$(call quote,$(OPENMP)) sh mk/probe.sh $* $@.$$$$ $(CC) $(POSIX) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -- $(USERS_LIBS) >$(draft) && $(keep_if_same)
