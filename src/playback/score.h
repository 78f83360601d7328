/* How near a run of frames comes to the ideal ones. */
#ifndef PLAYBACK_SCORE_H
#define PLAYBACK_SCORE_H

#include "base/image.h"

/* Start one at zero. */
typedef struct {
    double squared_error, samples;
    double shown_edges, ideal_edges;
    double squared_shimmer, step_pixels;
} Score;

/* The two must be the same size. */
void score_add(Score *score, Image shown, Image ideal);
/* Each array is two consecutive ticks, and all four images are the same size. */
void score_add_step(Score *score, const Image shown[2], const Image ideal[2]);
void score_merge(Score *total, const Score *part);

/* In dB, over black and over white, counting the pixels where either image has something.
 * Like `score_calm`, it is infinite where there is no error. */
double score_psnr(const Score *score);
/* Contrast between neighbours that are solid in both, as a share of the ideal's. PSNR rewards blur,
 * which this shows as a figure below 1. */
double score_sharpness(const Score *score);
/* Freedom from shimmer, in dB. Shimmer is a pixel changing by more than any of the ideal's nine
 * around it. A frozen picture has none, so read this beside the PSNR. */
double score_calm(const Score *score);

#endif
