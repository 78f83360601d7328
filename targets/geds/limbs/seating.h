/* Giving each block of each hold a limb, so that no limb's page overflows in any animation. */
#ifndef TARGETS_GEDS_LIMBS_SEATING_H
#define TARGETS_GEDS_LIMBS_SEATING_H

#include "targets/geds/limbs/cut.h"

/* Fills in the limbs and each animation's frames in `stock`, whose tracks are already there. A
 * part's picture has its block's number. Limbs of the design that prove needless are left out. */
bool stock_seat(Arena *arena, const Layering *layering, const StockDesign *design,
                const Cutting *cutting, Packed *stock, StockFailure *why);

#endif
