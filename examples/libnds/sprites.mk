# What both Makefiles share: the converted character and a copy of the player, in generated/.
SCML2SPR ?= ../../build/scml2spr

FENN_FLAGS := --anim idle --anim walk --aim neck --sticky walk=foot_near --sticky walk=foot_far

# A pattern rule, so that Make knows that one run writes all three.
generated/%.spr generated/%.h generated/%_spr.c: ../character/%.scml sprites.mk | generated
	$(SCML2SPR) convert $< $(FENN_FLAGS) -o generated/$*.spr --header generated/$*.h \
		--c-array generated/$*_spr.c --depfile generated/$*.d

# A name that ends in .arm.c is compiled as ARM code, which draws faster than Thumb.
generated/spr_player.arm.c: ../../src/player/spr_player.c | generated
	cp $< $@

generated/spr_player.h: ../../include/scml2spr/spr_player.h | generated
	cp $< $@

generated:
	mkdir -p $@

$(OBJS): generated/fenn.h generated/spr_player.h

clean: clean-generated
clean-generated:
	rm -rf generated

.PHONY: clean-generated
.SECONDARY:

-include generated/fenn.d
