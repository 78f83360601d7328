/* The planner's tuned numbers. */
#ifndef PLAN_TUNING_H
#define PLAN_TUNING_H

/* Limbs merge when sharing a picture costs the lighter one less than this per unit of weight, which
 * is a good deal less than rounding the two apart would. */
#define RIGID_DISTORTION 0.03F
/* A part is calm while no corner of it strays this far, in pixels. */
#define CALM_DISTANCE 0.3F
/* An edge between two parts is not smoothed, which costs this much of its energy. */
#define SEAM_ERROR 0.04F
/* A byte must remove at least this much error: one pixel, once, just visibly wrong. */
#define LOWEST_LAMBDA 200.0F
/* Old colours that the console cannot tell apart may get new ones this far apart (squared, on
 * average), which passes a tint and fails a repainting. */
#define RECOLOUR_TOLERANCE (3 * 6 * 6)

/* In bytes. An OBJ also takes the player's time and a share of the screen's; at the highest cost,
 * the fewest OBJs always win. */
enum { USUAL_OBJ_COST = 64, HIGHEST_OBJ_COST = 4096 };

#endif
