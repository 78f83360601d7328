/* Slot assignment: giving each piece of each hold one of the engine's limbs, so that no limb's page
 * overflows in any animation. */
#ifndef TARGETS_GEDS_LIMBS_SLOTS_H
#define TARGETS_GEDS_LIMBS_SLOTS_H

#include "targets/geds/limbs/pieces.h"

/* Fills in the limbs and each animation's frames in `stock`, whose tracks are already there. A
 * part's picture has its block's number. Limbs of the design that prove needless are left out. */
bool stock_assign_slots(Arena *arena, const Layering *layering, const StockDesign *design,
                        const StockPieces *pieces, Packed *stock, StockFailure *why);

#endif
