# The JavaScript package, and the example page. docs/javascript.md describes both.
WASM := $(BUILD)/wasm/llk.wasm
NPM_FOLDER := $(BUILD)/npm
NPM_PACKAGE := $(BUILD)/llk-$(VERSION).tgz
DEMO_PAGE := $(BUILD)/demo/index.html

# The module holds the cores that auto takes.
WASM_CORES := $(patsubst %,algos/cores/%.c,span table rays flood rangemax packed)
WASM_OBJECTS = $(patsubst %.c,$(BUILD)/wasm/%.o,$(LIBRARY_SOURCES) $(WASM_CORES) bindings/js/source/glue.c)
# The last flags pass a position as two numbers and not through memory, which makes `linked` about
# a fifth faster. No struct passes by value to libc or to JavaScript, so both are unaffected.
WASM_CC = clang --target=wasm32-wasi -flto -msimd128 -mno-multivalue -Xclang -target-abi -Xclang experimental-mv
# The hot files are compiled for speed, the warm ones for speed and size, and the rest for size.
WASM_HOT := algos/auto/engine.c algos/cores/table% algos/link.c bindings/%
WASM_WARM := algos/auto/% algos/cores/%
# What the JavaScript calls without glue.c: every name of the library that it mentions as `calls.`.
WASM_EXPORTS = $(sort $(shell grep -ho 'calls\.llk_[a-z_]*' bindings/js/source/*.js | cut -d. -f2))

$(BUILD)/wasm/core_list.h: FORCE | need-wasm
	@mkdir -p $(@D); echo '#define LLK_EACH_CORE(X) $(patsubst algos/cores/%.c,X(%),$(WASM_CORES))' >$(draft); $(keep_if_same)

$(BUILD)/wasm/%.o: %.c $(wildcard algos/*.h algos/*/*.h) $(BUILD)/wasm/core_list.h bindings/js/js.mk
	$(call say,wasm) $(WASM_CC) $(if $(filter $(WASM_HOT),$<),-O2,$(if $(filter $(WASM_WARM),$<),-Os,-Oz)) -std=c11 $(if $(filter bindings/%,$<),$(WARNINGS)) -Ialgos -I$(BUILD)/wasm -c $< -o $@

$(WASM): $(WASM_OBJECTS) $(wildcard bindings/js/source/*.js)
	$(call say,link) $(WASM_CC) -O2 -mexec-model=reactor $(WASM_OBJECTS) $(addprefix -Wl$(comma)--export=,$(WASM_EXPORTS)) \
	    -Wl,-mllvm,-inline-threshold=15,--strip-all,--compress-relocations,--stack-first,-z,stack-size=262144 -o $@

$(NPM_FOLDER)/llk.js: $(WASM) $(wildcard bindings/js/*.*) docs/javascript.md docs/bindings.md LICENSE | need-node
	$(call say,pack) node bindings/js/pack.js package $(WASM) $(VERSION) $(@D)

$(NPM_PACKAGE): $(NPM_FOLDER)/llk.js | need-npm
	$(call say,pack) cd $(@D) && npm pack --silent --offline ./$(notdir $(NPM_FOLDER)) >/dev/null

$(DEMO_PAGE): $(NPM_FOLDER)/llk.js $(wildcard bindings/js/demo/*)
	$(call say,pack) node bindings/js/pack.js demo $(NPM_FOLDER) $@

tidy/bindings/js/%: INCLUDES += --target=wasm32-wasi

# What the tests drive: Vite, and Chromium through Playwright.
BROWSER_TOOLS := $(BUILD)/browser-tools
$(BROWSER_TOOLS)/installed: tests/bindings/js/tools.json | need-npm
	$(call say,npm) cp $< $(@D)/package.json && npm install --silent --no-audit --no-fund --no-package-lock --prefix $(@D) && touch $@

.PHONY: npm demo test-js types-js bench-js
npm: $(NPM_PACKAGE) ## Pack the JavaScript package, build/llk-VERSION.tgz
	@echo "Wrote $(NPM_PACKAGE). Install it with: npm install $(abspath $(NPM_PACKAGE))"

demo: $(DEMO_PAGE) ## Build the example game for browsers, build/demo/index.html
	@echo "Wrote $(DEMO_PAGE). Open it in a browser."

test-js: $(NPM_PACKAGE) $(DEMO_PAGE) $(BINDING_GAMES) $(BUILD)/llk $(BROWSER_TOOLS)/installed $(BUILD)/tools/node_modules/.installed | need-chromium ## Install the JavaScript package, and test it in node, Vite and Chromium
	@$(call test_binding,js browser)

types-js: $(BUILD)/tools/node_modules/.installed
	@$(<D)/.bin/tsc -p bindings/js --typeRoots $(<D)/@types

bench-js: $(NPM_FOLDER)/llk.js ## Time the JavaScript package against span written in JavaScript
	@node bindings/js/bench/bench.js $<
