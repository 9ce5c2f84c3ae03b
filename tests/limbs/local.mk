include tests/emulated/local.mk

noinst_HEADERS += %D%/engines.h
