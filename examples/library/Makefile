# Builds fit against the installed library.
CFLAGS += -Wall $(shell pkg-config --cflags scml2spr)
LDLIBS += $(shell pkg-config --libs scml2spr)

fit: fit.c
