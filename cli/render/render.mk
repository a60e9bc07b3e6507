# Sprites. Without stb, a BMP gets a line that says what to install.
$(BUILD)/obj/cli/render/sprites.o: $(call probed,stb)
$(BUILD)/obj/cli/render/sprites.o: EXTRA = $(call cflags_of,stb)
CLI_LIBS += $(call libs_of,stb)

$(BUILD)/obj/tests/test_bmp.o: $(call probed,stb)
$(BUILD)/obj/tests/test_bmp.o: ALL_CFLAGS += $(call cflags_of,stb)
$(BUILD)/tests/test_bmp: $(call objects,cli/render/bmp.c)
$(BUILD)/tests/test_bmp: TEST_LIBS = $(call libs_of,stb)
