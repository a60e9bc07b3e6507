# make prove: tests/proof/. No other target needs LLVM or CaDiCaL.
LLVM_INCLUDES = -isystem "$$(llvm-config --includedir)"
PROOF_OBJECTS := $(call objects,$(filter-out tests/proof/harness.c,$(wildcard tests/proof/*.c tests/proof/*.cc)))
PROOF_LIBS = -lcadical $$(llvm-config --ldflags --libs --system-libs) $(LIBS)

# The prover is held to the source's warnings, and not to those of tests.
$(PROOF_OBJECTS): WARNINGS = -Wall -Wextra -Wconversion $(STRICT)
$(PROOF_OBJECTS): EXTRA = $(LLVM_INCLUDES)
$(PROOF_OBJECTS): | need-c++ need-llvm need-cadical

# Without their headers, make lint only checks the format of these. CI sets LLK_TEST_ALL, and fails.
PROOF_BORROWERS := $(patsubst %,tests/proof/%.cc,bitcode circuit instructions translate variables)
has_prover_headers = $(shell { $(DEPENDENCIES) need llvm && $(DEPENDENCIES) need cadical; } 2>/dev/null && echo yes)
NOT_TIDIED = $(if $(LLK_TEST_ALL)$(has_prover_headers),,$(PROOF_BORROWERS)$(info clang-tidy skips part of tests/proof: 'make setup-prove' installs its headers))
$(addprefix tidy/,$(PROOF_BORROWERS)): TIDY_FLAGS += $(LLVM_INCLUDES)
$(addprefix tidy/,$(PROOF_BORROWERS)): | need-llvm need-cadical
tidy/tests/proof/checks/logic.cc: TIDY_FLAGS += -Itests/proof

$(BUILD)/llk-prove: $(PROOF_OBJECTS) $(ADAPTERS) $(ARCHIVES)
	$(call say,link) $(CXX) $(SANITIZE) $(CXXFLAGS) $(LDFLAGS) $^ $(PROOF_LIBS) -o $@

# The clang that belongs to this LLVM. The user's flags may define macros, and so are kept.
WITH_PROVER = $(WITH_OUTSIDE) LLK_CLANG="'$$(llvm-config --bindir)/clang' -std=gnu11 "$(call quote,$(CPPFLAGS) $(filter-out -O% -g%,$(CFLAGS)))

.PHONY: prove
prove: SAY_TO = >&2
prove: $(BUILD)/llk-prove $(BUILD)/llk ## Prove cores right on every board of a size (CORE=mine.c for yours; CORES= SIZES= PROVE_SECONDS=)
	@$(WITH_PROVER) $(BUILD)/llk-prove $(call file_options,--file,$(CORE)) $(call verify_option,cores,$(CORES)) \
	    $(call verify_option,sizes,$(SIZES)) $(call verify_option,turns,$(TURNS)) \
	    $(call verify_option,ring,$(RING)) $(call verify_option,seconds,$(PROVE_SECONDS))

PROOF_LOGIC := $(call objects,tests/proof/checks/logic.cc)
$(PROOF_LOGIC): EXTRA += -Itests/proof
$(PROOF_LOGIC): | need-cmocka
$(BUILD)/tests/logic: $(PROOF_LOGIC) $(call objects,$(patsubst %,tests/proof/%.cc,circuit word rule)) $(ARCHIVES)
	$(call say,link) $(CXX) $(SANITIZE) $(CXXFLAGS) $(LDFLAGS) $^ -lcadical $$(pkg-config --libs cmocka) $(LIBS) -o $@

.PHONY: test-prove test-mutants
test-prove: $(BUILD)/llk-prove $(BUILD)/llk $(BUILD)/tests/logic ## Test the prover, and prove the cores at 6x6
	@$(WITH_PROVER) BUILD=$(call quote,$(abspath $(BUILD))) ONLY=$(call quote,$(ONLY)) sh tests/run.sh \
	    $(patsubst %,tests/proof/checks/%.sh,cores soundness command) $(BUILD)/tests/logic

test-mutants: $(BUILD)/llk-prove $(BUILD)/llk ## Compare the prover with exhaustive testing, on broken cores (MUTANTS=120 SEED=1)
	@$(WITH_PROVER) sh tests/proof/checks/mutants.sh $(call quote,$(or $(MUTANTS),120)) $(call quote,$(or $(SEED),1))
