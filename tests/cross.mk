# The cross-validation suites need only llk.h and these sources, so they also run on other targets.
CROSS_SUITES := $(sort $(wildcard tests/test_cross_*.c))
CROSS_SUPPORT := datasets/oracle.c tests/support/panel.c tests/support/scatter.c

.PHONY: test-aarch64 cross-programs
test-aarch64: | need-aarch64 ## Cross-validate the library on aarch64, under qemu (ONLY=word)
	@$(MAKE) --no-print-directory cross-programs BUILD=$(BUILD)/aarch64 \
	    CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar SANITIZE=
	@EMULATOR=qemu-aarch64 ONLY=$(call quote,$(ONLY)) sh tests/run.sh \
	    $(CROSS_SUITES:tests/%.c=$(BUILD)/aarch64/cross/%)

cross-programs: $(CROSS_SUITES:tests/%.c=$(BUILD)/cross/%)

# tests/cross/ holds a stand-in for cmocka.
$(BUILD)/cross/%.o: %.c $(wildcard tests/support/*.h tests/cross/*.h datasets/oracle.h algos/llk*.h) $(BUILD)/generated/flags
	$(call say,cc) $(CC) $(CFLAGS) -std=c11 -Wall -Wextra $(INCLUDES) -Itests/cross -Itests/support -c $< -o $@

$(CROSS_SUITES:tests/%.c=$(BUILD)/cross/%): $(BUILD)/cross/%: $(addprefix $(BUILD)/cross/,tests/%.o $(CROSS_SUPPORT:.c=.o)) $(BUILD)/libllk.a
	$(call say,link) $(LINK) -static $^ -o $@
