/* How near a run of frames comes to the ideal ones. */
#ifndef TESTS_PLAN_SCORE_H
#define TESTS_PLAN_SCORE_H

#include "base/image.h"

/* Start one at zero. */
typedef struct {
    double squared_error, samples;
    double shown_edges, ideal_edges;
} Score;

/* The two must be the same size. */
void score_add(Score *score, Image shown, Image ideal);
/* In dB, over black and over white, counting the pixels where either image has something. */
double score_psnr(const Score *score);
/* Contrast between neighbours that are solid in both, as a share of the ideal's. PSNR rewards blur,
 * which this shows as a figure below 1. */
double score_sharpness(const Score *score);

#endif
