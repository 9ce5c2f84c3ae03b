pkgconfigdir = $(libdir)/pkgconfig
EXTRA_DIST += %D%/libdot.pc.in %D%/example.c
INSTALL_RULES += install-pkgconfig
UNINSTALL_RULES += uninstall-pkgconfig

# Written while installing, so that it is also right after `make install prefix=...`.
install-pkgconfig:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)'
	sed -e 's|[@]prefix@|$(prefix)|' -e 's|[@]libdir@|$(libdir)|' \
		-e 's|[@]includedir@|$(includedir)|' -e 's|[@]VERSION@|$(VERSION)|' \
		$(srcdir)/%D%/libdot.pc.in >'$(DESTDIR)$(pkgconfigdir)/libdot.pc'
	chmod 644 '$(DESTDIR)$(pkgconfigdir)/libdot.pc'

uninstall-pkgconfig:
	rm -f '$(DESTDIR)$(pkgconfigdir)/libdot.pc'
