/* A sample of a kind's sightings. Choosing a few pictures does not need them all. */
#ifndef PLAN_SAMPLE_H
#define PLAN_SAMPLE_H

#include "plan/plan.h"

enum { ROW_LANES = 8 }; /* rows are padded with zeros to a multiple of this, for vector code */

/* Fills `kind->sample` with about `wanted` sightings, and sets each sighting's `column`. One that a
 * crowded shot has flagged stands only for itself. */
void sample_sightings(Arena *arena, Kind *kind, int wanted);

/* The length of a row that has a number for each sighting in the sample. */
static inline int sample_stride(const Kind *kind) {
    return round_up(kind->sample.count, ROW_LANES);
}

/* How much of its column's error a sighting has. */
static inline float sample_ratio(const Sighting *sighting) {
    return sighting->weight / sighting->kind->sample.items[sighting->column]->weight;
}

/* A row of how much each column counts, going by the sightings' `share`. */
float *sample_shares(Arena *arena, const Kind *kind);

#endif
