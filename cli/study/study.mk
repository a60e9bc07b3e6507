# llk study uses OpenMP where the compiler can build and link with it. OPENMP= turns it off.
$(BUILD)/obj/cli/study/parallel.o: $(call probed,openmp)
$(BUILD)/obj/cli/study/parallel.o: EXTRA = $(call cflags_of,openmp)
CLI_LIBS += $(call libs_of,openmp)
