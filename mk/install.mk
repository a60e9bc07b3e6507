# Installing, and the release tarball.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
HEADERS := llk.h llk_core.h
SHARED := libllk.so.$(VERSION)
DIST := llk-$(VERSION)

# These variables are text, like all others. Only the customary references in them are filled in,
# as in LIBDIR='$(PREFIX)/lib64' and PREFIX='$(HOME)/.local'.
fill = $(subst $${$(1)},$(2),$(subst $$($(1)),$(2),$(3)))
filled = $(call fill,HOME,$(HOME),$(call fill,CURDIR,$(CURDIR),$(call fill,PWD,$(PWD),$(1))))
prefix_path = $(call filled,$(PREFIX))
lib_text = $(call filled,$(call fill,PREFIX,$(PREFIX),$(LIBDIR)))
# A relative LIBDIR starts at DESTDIR if there is one, and else here. Installed files need it in full.
lib_start = $(if $(filter x x/% x~%,$(firstword x$(lib_text))),,$(if $(DESTDIR),,$(CURDIR))/)
lib_path = $(lib_start)$(lib_text)
staged = $(call quote,$(if $(filter -%,$(firstword $(DESTDIR))),./)$(call filled,$(DESTDIR))$(1))

bin_folder = $(call staged,$(prefix_path)/bin)
include_folder = $(call staged,$(prefix_path)/include)
lib_folder = $(call staged,$(lib_path))
man_folder = $(call staged,$(prefix_path)/share/man/man1)
CMAKE_PACKAGE := llkConfig.cmake llkConfigVersion.cmake

absolute = case $(call quote,$(2)) in /*|'') ;; *) \
    echo "$(1) must be an absolute path (the shell may not expand ~ here: write \$$HOME)" >&2; exit 1 ;; esac
check-install-folders: FORCE
	@$(call absolute,PREFIX,$(prefix_path)); $(call absolute,LIBDIR,$(or $(lib_path),empty))

$(BUILD)/llk.pc: check-install-folders
	@mkdir -p $(@D); { printf '%s\n' $(call quote,prefix=$(prefix_path)) $(call quote,libdir=$(lib_path)) | sed 's/[ #"{\\'\'']/\\&/g'; \
	    printf '%s\n' 'includedir=$${prefix}/include' '' 'Name: llk' 'Description: The link test of Lianliankan (Shisen-Sho, Onet)' \
	    'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lllk'; } >$(draft); $(keep_if_same)

cmake_text = "$(subst $$,\$$,$(subst ",\",$(subst \,\\,$(1))))"
$(BUILD)/llkConfig.cmake: last_lines = 'if(NOT TARGET llk::llk)' \
    $(call quote,  llk_import($(call cmake_text,$(prefix_path)) $(call cmake_text,$(lib_path)))) 'endif()'
$(addprefix $(BUILD)/,$(CMAKE_PACKAGE)): $(BUILD)/%: bindings/cmake/%.in check-install-folders
	@mkdir -p $(@D); { sed 's/@VERSION@/$(VERSION)/; s/@SONAME@/$(SONAME)/' $<; printf '%s\n' $(last_lines); } >$(draft); $(keep_if_same)

.PHONY: install uninstall dist check-install-folders
install: $(addprefix $(BUILD)/,llk.pc $(CMAKE_PACKAGE)) all ## Install the libraries, headers, pkg-config and CMake files, llk and its man page (PREFIX= DESTDIR=)
	install -d $(bin_folder) $(include_folder) $(lib_folder)/pkgconfig $(lib_folder)/cmake/llk $(man_folder)
	install -m 755 $(BUILD)/llk $(bin_folder)
	install -m 644 $(addprefix algos/,$(HEADERS)) $(include_folder)
	install -m 644 $(BUILD)/libllk.a $(lib_folder)
	install -m 755 $(BUILD)/libllk.so $(lib_folder)/$(SHARED)
	$(if $(FOR_APPLE),install_name_tool -id $(call quote,$(lib_path)/$(SONAME)) $(lib_folder)/$(SHARED))
	ln -sf $(SHARED) $(lib_folder)/$(SONAME)
	ln -sf $(SONAME) $(lib_folder)/libllk.so
	install -m 644 $(BUILD)/llk.pc $(lib_folder)/pkgconfig
	install -m 644 $(addprefix $(BUILD)/,$(CMAKE_PACKAGE)) $(lib_folder)/cmake/llk
	install -m 644 cli/llk.1 $(man_folder)

uninstall: check-install-folders ## Remove what make install put there
	rm -f $(bin_folder)/llk $(man_folder)/llk.1 $(foreach file,$(HEADERS),$(include_folder)/$(file))
	rm -f $(foreach file,libllk.a libllk.so $(SONAME) $(SHARED) pkgconfig/llk.pc $(addprefix cmake/llk/,$(CMAKE_PACKAGE)),$(lib_folder)/$(file))
	@rmdir $(lib_folder)/cmake/llk 2>/dev/null || true

dist: | need-git ## Pack the last commit as build/llk-VERSION.tar.gz
	@test -e .git || { echo "make dist packs a commit, and this folder is no git clone" >&2; exit 1; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
	@mkdir -p $(BUILD); git archive --prefix=$(DIST)/ --format=tar.gz -o $(BUILD)/$(DIST).tar.gz.new HEAD
	@mv $(BUILD)/$(DIST).tar.gz.new $(BUILD)/$(DIST).tar.gz; echo "Wrote $(BUILD)/$(DIST).tar.gz"

.PHONY: test-package
test-package: | need-git need-pkg-config ## Install the last commit from a tarball and from a clone, and use it
	@sh tests/run.sh tests/package.sh
