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
/* An edge against the background counts this much more, since the fit cannot smooth it. Measured.
 */
#define OUTLINE_ERROR 0.8F
/* Old colours that the console cannot tell apart may get new ones this far apart (squared, on
 * average), which passes a tint and fails a repainting. Judged. */
#define RECOLOUR_TOLERANCE (3 * 6 * 6)

/* The error model */

/* Under a matrix that is nearly whole, every pixel samples close to the corner of a texel, and the
 * picture tears down its middle. That doubles the variance of rounding twice over. Derived. */
#define TEAR (1.0F / 6)
/* The tear fades once the matrix has moved the edges by this many texels. Measured. */
#define TEAR_FADES_AT 0.75F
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
/* Showing one soft pixel as solid or hidden, rather than half: an eighth of leaving out an opaque
 * one, on average over its alphas. Derived. */
#define HARDENED_PIXEL 18000.0F
/* The same for a faded limb, relative to leaving it out. Derived. */
#define HARDENED_FADE 0.15F
/* From this error on, a limb's grows with its distance, and not with the square. It is that of one
 * pixel, the width of an edge. Derived. */
#define SATURATION 0.5F
/* About what a whole-frame bake has, for on/off alpha. No choice removes it, so a small error is
 * judged against it. Measured. */
#define FLOOR_ERROR 0.1F

/* The shimmer model. Its errors are of one change, in a limb that does not move. */

/* What the edges against the background count for, and all of a limb's edges. Nine tenths of the
 * shimmer is on the former, where pixels are on or off. Measured. */
#define OUTLINE_SHIMMER 1.0F
#define INNER_SHIMMER 0.12F
/* An outline that advances this many pixels in a tick hides any change. Measured. */
#define HIDING_DISTANCE 1.2F
/* For each pixel that the shown outline advances, up to a few. Twice as much is 0.1 dB calmer, and
 * 0.1 dB less exact. Measured. */
#define STEP_CHANGE 2.0F
#define LONGEST_CHANGE 3.0F
/* Another picture, and another matrix, with no step; and any change to a calm part. Measured. */
#define PICTURE_CHANGE 0.03F
#define MATRIX_CHANGE 0.5F
#define CALM_CHANGE 2.4F
/* Between a clean picture and a ragged turned one, which shows at any speed. Judged. */
#define STYLE_CHANGE 0.03F

/* A matrix samples a dither unevenly, and differently on each tick. This is the error of that for
 * each pixel of grain, where leaving out a solid pixel costs about 130,000. Judged. */
#define MOIRE 10000.0F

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
/* Each tier of merging leaves this share of the parts, down to this many. Judged. */
#define TIER_STEP 0.7F
enum { FEWEST_TIER_PARTS = 2 };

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
/* Pictures are also proposed too small, if the budget holds fewer than this many of each: in a
 * narrow search, and in a wide one. Judged. */
#define SHORT_OF_ROOM 1.6F
#define WIDE_SHORT_OF_ROOM 4.0F
/* What a cycle on one scanline is worth to a cover, in bytes: where time may be short, and where
 * nothing else matters. Judged. */
#define PENALISED_CYCLE_COST 0.05F
#define LEAN_CYCLE_COST 1.0F
/* What an OBJ is worth to a cover, in bytes, since it also takes the player's time and a share of
 * the screen's. At the highest cost, which is one 64x64 OBJ, the fewest always win. Judged. */
enum { LOWEST_OBJ_COST = 8, USUAL_OBJ_COST = 64, HIGHEST_OBJ_COST = 4096 };
/* Merged limbs are not all costed once those so far are this wrong. Judged. */
#define HOPELESS 0.6F
/* The most errors that all the candidate sets hold together, which bounds time and memory. Judged.
 */
#define MOST_ERRORS 10e6F
/* When poses are picked as candidates, no error counts for more than this. Judged. */
#define UNSERVED 0.2F
/* A pose that a frame wants gets a candidate of its own if the best has more error than this. Each
 * time, a class gets up to so many for each picture that it could have, and so many in all. Judged.
 */
#define WELL_SERVED 0.1F
#define REFINEMENTS 4.0F
#define MOST_REFINEMENTS 64.0F
/* A limb that is this wrong is simply elsewhere, and further away is no worse. Judged. */
#define LOST 16.0F

/* Allocation */

/* A byte must remove at least this much error in all: one pixel, once, just visibly wrong. Judged.
 */
#define LOWEST_LAMBDA 200.0F
/* Selection spends this share of the budget, since pruning does better than stopping. Judged. */
#define OVERSPEND 1.05
/* No class repays more than this many times an even share of the budget. Judged. */
enum { LARGEST_SHARE = 5 };
/* A table with more errors than this has curves from only two of its starts. Judged. */
#define LARGE_TABLE 40000.0
/* Curves are traced down to the last lambda over this. Judged. */
#define LAMBDA_REACH 8.0

/* Choosing parts */

/* Frames choose at down to the lowest lambda over this. Judged. */
#define SPARE_LAMBDA 16.0
/* The first lambda is found on this many frames, and never makes the whole budget worth more error
 * than this. Judged. */
enum { LAMBDA_FRAMES = 64 };
#define HIGHEST_FIRST_ERROR 0.5
/* A later one goes this share of the way to the allocation's, by at most this factor. Judged. */
#define LAMBDA_DAMPING 0.6
#define LAMBDA_STEP 6.0
/* At first a merged class is expected to be shown in as many frames as the budget could serve with
 * this many poses to a picture, but in at least this share. Expecting all of them made the first
 * choices far too hopeful. Measured. */
#define POSES_SERVED 4.0F
#define LEAST_FIRST_SHARE 0.05F
/* And this share of a class's poses is expected in each mode that limits it. Judged. */
#define FIRST_MODE_SHARE 0.15F
/* Expectations go this share of the way to what was chosen, and never below this. Judged. */
#define LEARNING_RATE 0.65F
#define LEAST_EXPECTED 0.005F
/* An iteration has stalled if it leaves this share of the bytes that were too many. Judged. */
#define STALLED_SHARE 0.9
/* A wide search has this many times the iterations. Judged. */
enum { WIDE_ITERATIONS = 2 };
/* A part that the frame before had is let off this share of its error, and this much more; a calm
 * one, this many times that. Judged. */
#define SWITCH_SHARE 0.3F
#define SWITCH_ERROR 0.003F
#define CALM_SWITCH 2.0F
/* A frame's delay; a part's word; and that with, now and then, a new matrix. Derived. */
enum { FRAME_COMMAND_BYTES = 4, PLAIN_COMMAND_BYTES = 4, TURNED_COMMAND_BYTES = 8 };
/* In ticks: five pictures a second. Judged. */
enum { LONGEST_HOLD = 12 };

/* The limits on a tick */

/* With 16 matrices, this share more parts can turn, by sharing them. Judged. */
#define MATRIX_SHARING 0.5F
/* The worst line's cycles, for each pixel of the parts' mean width, if all of them turn. Judged. */
#define CYCLES_PER_PIXEL 16.0F
/* Frames that are foreseen to pass this share of the budget get a penalty on scanline time. Using
 * the whole budget on every line then costs this share of their weight for each budget that they
 * are over, up to this many. Judged. */
#define COMFORTABLE 0.6F
#define FORESEEN_PENALTY 0.14F
#define MOST_PRESSURE 8.0F
/* An allowance is calibrated to aim at this share of the budget. Judged. */
#define SAFETY 0.97F
/* It is cut, to no less than this share, if enforcing the limit added more than this share to the
 * frame's error. Judged. */
#define GENTLEST_CUT 0.85F
#define SLIGHT_HARM 0.05F
/* A frame that owes this share of its error to its limits chooses strictly next time. Judged. */
#define STRANDED 0.5F
/* It is raised if the frame gave something up and then took less than this share. Judged. */
#define ROOM_TO_SPARE 0.85F

/* Assignment */

/* A matrix takes scanline time and makes edges crawl, so it must be this much better. Measured. */
#define TURNING_HANDICAP 1.15F
/* Taking the nearest texel costs more than this even from the finest picture: 1/12 over 2.1
 * squared. Derived. */
#define NEVER_BEATEN 0.02F
/* Rounding a matrix may move the rim of a picture this far, in pixels. Measured. */
#define RIM_SLACK 0.08F
/* A part whose shared matrix would cost it more than this first tries keeping its own. Judged. */
#define WORST_SHARING 4.0F
/* When matrices merge, that of a calm part counts this many times, so it stays put, and that of a
 * slow one up to this many more. Judged. */
#define ANCHORED 64.0F
#define STILL_ANCHOR 4.0F
/* To the trellis, an error this large counts twice, so that no tick pays much for calm. Measured.
 */
#define DOUBLED_ERROR 0.3F
/* Errors count this many times, against shimmer, where pictures are streamed and for libgeds. Most
 * of those pictures are of the very pose that they show, so a lag stands out more. Measured. */
#define STREAMED_EXACTNESS 2.2F
#define STOCK_EXACTNESS 5.0F
/* It ranks paths as if they had paid this share of the shimmer that they owe for lagging. Measured.
 */
#define OWED_SHARE 0.1F
/* It may take a picture this many steps early, which is 0.1 dB calmer than only ever late. More
 * adds nothing. Measured. */
enum { STEPS_AHEAD = 2 };
/* The trellis drops a path that is this much worse than the best. Judged. */
#define HOPELESS_PATH 0.5F
/* A frame is repaired if its limits left it with this many times the error that was foreseen.
 * Judged. */
#define BADLY_SHOWN 3.0F
/* A frame is crowded if it is foreseen to take this share of its scanline time. For the worst
 * ticks, this much of the bytes is kept for each share of crowded frames, up to this much in all.
 * Twice as much raises those ticks a little further, and lowers the mean. Measured. */
#define CROWDED 0.85F
#define RESCUE_SHARE 0.5
#define MOST_RESCUE_SHARE 0.05
/* A limb that is astray takes such a picture if that leaves this share of its error. Judged. */
#define MUCH_NEARER 0.7F
/* `--effort 2` paints assignments whose modelled error is within this factor of the best, for parts
 * with less stillness than this. Judged. */
#define CLOSE_CALL 1.8F
#define SWIFT 0.2F

/* The search */

/* The first pruning allows for this share of the commands, as a second can only drop more. Judged.
 */
#define FIRST_COMMAND_SHARE 0.9
/* There is another round if the estimates were out by this share of the error. Judged. */
#define UNSETTLED 0.1
/* And if the pictures take less than this share of their room. Judged. */
#define UNDERSPENT 0.75
/* The search widens if the limits on a tick cost this share of the error, if holds have this much
 * error, or if the pictures have this much. Plain affine has about 0.2. Judged. */
#define HARD_PRESSED 0.1
#define MUCH_JUDDER 0.04
#define POOR 0.3
/* Before a wide search of many frames, a probe of up to this many says whether it could fit.
 * Judged. */
enum { PROBE_FRAMES = 8 };
/* A scene with more limbs than this, over all its ticks, is large, and gets this many rounds. That
 * keeps the slowest answer to a few seconds. Measured. */
enum { LARGE_SCENE = 16000, LARGE_ROUNDS = 3 };
/* The work that a search may take, and a trial, as in work.h. An attempt takes this share of what
 * is left. A refusal tries its advice until this much is done in all. Those keep the slowest answer
 * under 5 s. Measured. */
#define SEARCH_WORK 2.6e9
#define TRIAL_WORK 0.3e9
#define ATTEMPT_SHARE 0.65
#define ADVICE_WORK 3.3e9
/* They grow in proportion from this many limbs, and the first is this many times as much for
 * `--effort 2`. Judged. */
enum { HUGE_SCENE = 100000, THOROUGH_PATIENCE = 20 };
/* A plan that fails with this much error is not mended by further rounds. Judged. */
#define HOPELESS_ERROR 8.0
/* Other costs for an OBJ are tried from this error, and from this one by a trial. With the second
 * for both, more budget was often worse where a tick was short of OBJs or time. Measured. */
#define IMPERFECT 0.05
#define VERY_POOR 1.0
/* A plan with this many times the error that was first expected is made again with this share of
 * the bytes, up to this many times. Judged. */
#define DISAPPOINTING 1.5
#define RESTART_SHARE 0.8
enum { MOST_RESTARTS = 3 };
/* From this error, limbs are over four pixels from their places, and the plan is refused. Derived.
 */
#define UNRECOGNISABLE 4.0
/* A draft that enforcing its limits harmed by this much is planned properly. Judged. */
#define DRAFT_HARM 0.02
/* Unasked, tiles are streamed only from this error, which is about 5 dB under a bake, and if that
 * leaves this share of it. Measured, and judged. */
#define STREAM_POOR 0.19
#define STREAM_GAIN 0.6
/* Unasked, the upload is raised if that leaves this share of the error. Judged. */
#define UPLOAD_GAIN 0.85

/* The fit */

/* The least edge energy that the frames may keep, relative to the ideal's. A lower floor raises
 * the PSNR, and blurs. Judged. */
#define LEAST_SHARPNESS 0.88

#endif
