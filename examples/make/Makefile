# Converts every project in ART into OUT, and again whenever it or one of its images changes.
# `make -j` converts several at once.
SCML2SPR ?= scml2spr
ART ?= ../character
OUT ?= build

SPRITES := $(patsubst $(ART)/%.scml,$(OUT)/%.spr,$(wildcard $(ART)/*.scml))
FLAGS := --height 64

all: $(SPRITES)

# Options for one character.
$(OUT)/fenn.spr $(OUT)/fenn.h: FLAGS += --pop turn

$(OUT)/%.spr $(OUT)/%.h: $(ART)/%.scml Makefile | $(OUT)
	$(SCML2SPR) convert $< $(FLAGS) -o $(OUT)/$*.spr --header $(OUT)/$*.h --depfile $(OUT)/$*.d

$(OUT):
	mkdir -p $@

clean:
	rm -f $(SPRITES) $(SPRITES:.spr=.h) $(SPRITES:.spr=.d)

.PHONY: all clean

# The images that each conversion read.
-include $(SPRITES:.spr=.d)
