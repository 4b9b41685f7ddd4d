AC_PREREQ([2.69])
AC_INIT([sheepfold], [0.1.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AS_CASE([$host_cpu-$host_os],
  [x86_64-linux-gnu | aarch64-linux-gnu | riscv64-linux-gnu], [],
  [AC_MSG_ERROR([sheepfold needs Linux and glibc on x86_64, aarch64 or riscv64])])

AC_PROG_CC
AC_PROG_LN_S
AC_PROG_SED
AM_GNU_GETTEXT([external])
AM_GNU_GETTEXT_REQUIRE_VERSION([0.21])

AC_CHECK_FUNC([mount_setattr], [], [AC_MSG_ERROR([sheepfold needs glibc 2.36 or later])])
PKG_CHECK_MODULES([INIH], [inih])

dnl libseccomp compiles the filters during the build, so it is the build machine's that is needed.
AC_ARG_VAR([CC_FOR_BUILD], [C compiler for programs that run during a cross build])
AC_ARG_VAR([SECCOMP_CFLAGS], [compiler flags for the build machine's libseccomp])
AC_ARG_VAR([SECCOMP_LIBS], [linker flags for the build machine's libseccomp])
AS_IF([test "$cross_compiling" = yes],
  [: "${CC_FOR_BUILD:=cc}" "${SECCOMP_LIBS:=-lseccomp}"],
  [: "${CC_FOR_BUILD:=$CC}"
   PKG_CHECK_MODULES([SECCOMP], [libseccomp >= 2.5.2])])

PKG_CHECK_MODULES([CRITERION], [criterion], [],
  [AC_MSG_NOTICE([Criterion is missing, so "make check" will not build])])

AC_ARG_ENABLE([static-pie],
  [AS_HELP_STRING([--disable-static-pie],
    [link dynamically: slower to start, and LD_PRELOAD runs before the sandbox is up])])
AS_IF([test "$enable_static_pie" = no], [PIE_LDFLAGS=-pie], [PIE_LDFLAGS=-static-pie])
AC_SUBST([PIE_LDFLAGS])

AC_MSG_CHECKING([whether inih links with $PIE_LDFLAGS])
saved_CFLAGS=$CFLAGS saved_LIBS=$LIBS
CFLAGS="$CFLAGS -fPIE $PIE_LDFLAGS $INIH_CFLAGS" LIBS="$LIBS $INIH_LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <ini.h>]], [[return ini_parse("", 0, 0);]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([install static glibc and inih, or configure with --disable-static-pie])])
CFLAGS=$saved_CFLAGS LIBS=$saved_LIBS

WARN_CFLAGS="-Wall -Wextra -Wformat=2 -Wno-format-nonliteral -Wshadow -Wstrict-prototypes"
WARN_CFLAGS="$WARN_CFLAGS -Wmissing-prototypes -Wundef -Wvla"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings errors])])
AS_IF([test "$enable_werror" = yes], [WARN_CFLAGS="$WARN_CFLAGS -Werror"])
AC_SUBST([WARN_CFLAGS])

AC_CONFIG_FILES([Makefile po/Makefile.in])
AC_OUTPUT
