# macOS's headers are not in Debian. conda-forge's build of zig carries them.
ZIG := $(BUILD)/tools/zig
$(ZIG)/installed: | need-micromamba
	$(call say,fetch) micromamba create -q -y --no-deps -p $(abspath $(@D))/files -c conda-forge 'zig_impl_linux-64=0.15' && touch $@

.PHONY: test-macos
test-macos: $(ZIG)/installed | need-clang need-llvm-tools need-valgrind need-cmocka ## Build and install for macOS, from Linux
	@MACOS_LIBC=$(abspath $(ZIG))/files/lib/zig/libc sh tests/run.sh tests/macos.sh
