# The Python package. docs/python.md describes it. Nothing here needs a package index.
PYTHON ?= /usr/bin/python3
PYTHON_BUILD := $(BUILD)/python
PYTHON_SOURCES := $(wildcard bindings/python/*.* bindings/python/llk/*.py* bindings/python/extension/* algos/*.[ch] algos/*/*.[ch])

# setuptools writes beside its sources, so it gets a copy. The wheel is built from the sdist.
$(PYTHON_BUILD)/built: $(filter-out %.egg-info,$(PYTHON_SOURCES)) | need-python-dev
	$(call say,pack) rm -rf $(@D); mkdir -p $(@D)/source
	@cp -R algos $(addprefix bindings/python/,pyproject.toml setup.py llk extension) LICENSE $(@D)/source
	@cd $(@D)/source && $(call quote,$(PYTHON)) -c 'from setuptools import build_meta; build_meta.build_sdist("..")' >../log 2>&1 || { cat ../log; exit 1; }
	@CFLAGS=$(call quote,$(if $(STRICT),$(WARNINGS) -isystem $(python_headers))) $(call quote,$(PYTHON)) -m pip wheel -q --no-index --no-cache-dir --no-build-isolation -w $(@D) $(@D)/llk-$(VERSION).tar.gz
	@rm -r $(@D)/source $(@D)/log; touch $@
tidy/bindings/python/%: INCLUDES += -isystem $(python_headers)
python_headers = $(shell $(call quote,$(PYTHON)) -c 'import sysconfig; print(sysconfig.get_path("include"))')

.PHONY: wheel test-python types-python bench-python
wheel: $(PYTHON_BUILD)/built ## Build the Python package's wheel and sdist in build/python/
	@printf 'Wrote %s\n' $(PYTHON_BUILD)/llk-*

test-python: $(PYTHON_BUILD)/built $(BINDING_GAMES) $(BUILD)/llk | need-git need-mypy ## Install the Python package in three ways, and test it
	@PYTHON=$(call quote,$(PYTHON)) $(call test_binding,python)

types-python: | need-mypy
	@cd bindings/python && mypy --strict --cache-dir $(abspath $(BUILD))/mypy llk bench

bench-python: $(PYTHON_BUILD)/built ## Time the Python package against span written in Python
	@$(call quote,$(PYTHON)) -m zipfile -e $(PYTHON_BUILD)/llk-*.whl $(PYTHON_BUILD)/unpacked
	@PYTHONPATH=$(PYTHON_BUILD)/unpacked $(call quote,$(PYTHON)) -B bindings/python/bench/bench.py
