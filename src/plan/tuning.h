/* The planner's tuned numbers. Errors are per unit of weight unless a comment says otherwise; a
 * limb that is one pixel out of place has about 0.5.
 *
 * Each comment ends with how the number was chosen:
 *   Derived:  it follows from the hardware or from arithmetic.
 *   Measured: its neighbours scored lower or ran slower on several characters.
 *   Judged:   it is a reasonable guess, which nobody has compared with its neighbours.
 * docs/testing.md says how to score a change. */
#ifndef PLAN_TUNING_H
#define PLAN_TUNING_H

/* The survey */

/* What shows of a hidden limb when those in front of it are slightly out of place. Judged. */
#define GLIMPSE 0.02F
/* The alpha that a limb must add to a frame to count as seen; 255 is one pixel. Judged. */
enum { FAINTEST_LIMB = 96 };
/* A frame with this many pixels for each limb is weighed at half size. Judged. */
enum { LARGE_LIMB = 400 };
/* Old colours that the console cannot tell apart may get new ones this far apart (squared, on
 * average), which passes a tint and fails a repainting. Judged. */
#define RECOLOUR_TOLERANCE (3 * 6 * 6)

/* The error model */

/* Under a matrix that is nearly whole, every pixel samples close to the corner of a texel, and the
 * picture tears down its middle. That doubles the variance of rounding twice over. Derived. */
#define TEAR (1.0F / 6)
/* The tear fades once the matrix has moved the edges by this many texels. Judged. */
#define TEAR_FADES_AT 0.45F
/* For each unit by which a picture is shown larger, or smaller, than it was filtered for. Judged.
 */
#define MAGNIFIED_BLUR 0.15F
#define MINIFIED_ALIASING 0.03F
/* Two OBJs of a picture round further apart than they overlap. Judged. */
#define CRACK 0.25F
/* An edge between two parts is not smoothed, which costs this much of its energy. Judged. */
#define SEAM_ERROR 0.04F
/* A hole that a blending OBJ cuts in a limb, relative to leaving that limb out. Judged. */
#define HOLE_ERROR 0.4F
/* A limb that is this wrong is simply elsewhere, and further away is no worse. Judged. */
#define LOST 16.0F

/* Parts */

/* Limbs always merge when sharing a picture costs the lighter one less than this, which is well
 * under the 1/12 of rounding the two apart. Derived. */
#define RIGID_DISTORTION 0.03F
/* They must also appear together this often, or an image would be stored twice. Judged. */
#define LEAST_TOGETHER 0.9F
/* A part is calm, and keeps one pose, while no corner strays this many pixels and no alpha this
 * much. Judged. */
#define CALM_DISTANCE 0.3F
#define CALM_FADE 0.02F
/* In ticks. A shorter calm is the turning point of a real movement. Judged. */
enum { SHORTEST_CALM = 6 };

/* Candidates */

/* A class gets a picture for matrices if showing it upright would cost more than this. Judged. */
#define TURNS 0.05F
/* A picture is not covered for poses that magnify it more than this: they get another. Judged. */
#define LARGEST_MAGNIFICATION 1.4F
/* From this zoom on, a square OBJ holds its content at any angle without a double-size box: a
 * little over the square root of two. Derived. */
#define NEVER_DOUBLED 1.45F
/* Some classes repay a picture this much larger than the budget could give to all. Judged. */
#define ZOOM_AFFORD 1.2F
/* What a cycle on one scanline is worth to a cover, in bytes: where time may be short, and where
 * nothing else matters. Judged. */
#define PENALISED_CYCLE_COST 0.05F
#define LEAN_CYCLE_COST 1.0F
/* What an OBJ is worth to a cover, in bytes, since it also takes the player's time and a share of
 * the screen's. At the highest cost, which is one 64x64 OBJ, the fewest always win. Judged. */
enum { USUAL_OBJ_COST = 64, HIGHEST_OBJ_COST = 4096 };
/* A whole run is not costed further once it is this wrong: it is no use. Judged. */
#define HOPELESS 0.6F
/* The most errors that all the candidate sets hold together, which bounds time and memory. Judged.
 */
#define MOST_ERRORS 16e6F

/* Allocation */

/* A byte must remove at least this much error in all: one pixel, once, just visibly wrong. Judged.
 */
#define LOWEST_LAMBDA 200.0F
/* Selection spends this share of the budget, since pruning does better than stopping. Judged. */
#define OVERSPEND 1.05
/* No class repays more than this many times an even share of the budget. Judged. */
enum { LARGEST_SHARE = 5 };

/* Scanline time. Penalties are in units where using the whole budget on every line costs the
 * frame's weight. */

/* The worst line's cycles, for each pixel of the parts' mean width, if all of them turn. Judged. */
#define CYCLES_PER_PIXEL 16.0F
/* Frames that are foreseen to pass this share of the budget get a penalty from the start. Judged.
 */
#define COMFORTABLE 0.8F
#define FORESEEN_PENALTY 0.09F
/* What a frame that is over the limit adds. Judged. */
#define FIRST_PENALTY 0.3F

/* Assignment */

/* A matrix takes scanline time and makes edges crawl, so it must be this much better. Judged. */
#define TURNING_HANDICAP 1.05F
/* Taking the nearest texel costs more than this even from the finest picture: 1/12 over 2.1
 * squared. Derived. */
#define NEVER_BEATEN 0.02F
/* Rounding a matrix may move the rim of a picture this far, in pixels. Judged. */
#define RIM_SLACK 0.12F
/* Parts never share a matrix that would cost them more than this. Judged. */
#define WORST_SHARING 1.0F
/* When matrices merge, that of a calm part counts this many times, so it stays put. Judged. */
#define ANCHORED 64.0F
/* To keep a limit, no part is made this much worse: a new picture is asked for instead. Judged. */
#define WORST_SWAP 1.0F
/* A picture will do in place of such a new one if it costs less than this. Judged. */
#define NEAR_ENOUGH 0.6F
/* `--effort 2` paints assignments whose modelled error is within this factor of the best. Judged.
 */
#define CLOSE_CALL 1.8F

/* The fit */

/* The least edge energy that the frames may keep, relative to the ideal's. A lower floor raises
 * the PSNR, and blurs. Judged. */
#define LEAST_SHARPNESS 0.94

#endif
