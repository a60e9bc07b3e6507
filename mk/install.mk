# Installing, and the release tarball.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
HEADERS := llk.h llk_core.h
SHARED := libllk.so.$(VERSION)
DIST := llk-$(VERSION)

bin_folder = $(call quote,$(DESTDIR)$(PREFIX)/bin)
include_folder = $(call quote,$(DESTDIR)$(PREFIX)/include)
lib_folder = $(call quote,$(DESTDIR)$(LIBDIR))
man_folder = $(call quote,$(DESTDIR)$(PREFIX)/share/man/man1)

$(BUILD)/llk.pc: FORCE
	@case $(call quote,$(PREFIX)) in /*|'') ;; *) echo "PREFIX must be an absolute path (the shell may not expand ~ here: write \$$HOME)" >&2; exit 1 ;; esac
	@mkdir -p $(@D); { printf '%s\n' $(call quote,prefix=$(PREFIX)) $(call quote,libdir=$(LIBDIR)) | sed 's/[ #"\\'\'']/\\&/g'; \
	    printf '%s\n' 'includedir=$${prefix}/include' '' 'Name: llk' 'Description: The link test of Lianliankan (Shisen-Sho, Onet)' \
	    'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lllk'; } >$(draft); $(keep_if_same)

.PHONY: install uninstall dist
install: $(BUILD)/llk.pc all ## Install the libraries, headers, llk.pc, llk and its man page (PREFIX= DESTDIR=)
	install -d $(bin_folder) $(include_folder) $(lib_folder)/pkgconfig $(man_folder)
	install -m 755 $(BUILD)/llk $(bin_folder)
	install -m 644 $(addprefix algos/,$(HEADERS)) $(include_folder)
	install -m 644 $(BUILD)/libllk.a $(lib_folder)
	install -m 755 $(BUILD)/libllk.so $(lib_folder)/$(SHARED)
	ln -sf $(SHARED) $(lib_folder)/$(SONAME)
	ln -sf $(SONAME) $(lib_folder)/libllk.so
	install -m 644 $(BUILD)/llk.pc $(lib_folder)/pkgconfig
	install -m 644 cli/llk.1 $(man_folder)

uninstall: ## Remove what make install put there
	rm -f $(bin_folder)/llk $(man_folder)/llk.1 $(foreach file,$(HEADERS),$(include_folder)/$(file))
	rm -f $(foreach file,libllk.a libllk.so $(SONAME) $(SHARED) pkgconfig/llk.pc,$(lib_folder)/$(file))

dist: | need-git ## Pack the last commit as build/llk-VERSION.tar.gz
	@test -e .git || { echo "make dist packs a commit, and this folder is no git clone" >&2; exit 1; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
	@mkdir -p $(BUILD); git archive --prefix=$(DIST)/ --format=tar.gz -o $(BUILD)/$(DIST).tar.gz.new HEAD
	@mv $(BUILD)/$(DIST).tar.gz.new $(BUILD)/$(DIST).tar.gz; echo "Wrote $(BUILD)/$(DIST).tar.gz"

.PHONY: test-package
test-package: | need-git need-pkg-config ## Install the last commit from a tarball and from a clone, and use it
	@sh tests/run.sh tests/package.sh
