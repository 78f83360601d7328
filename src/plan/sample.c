#include "plan/sample.h"

/* Sightings are in order of time, so a short step cannot pass over a whole movement. */
enum { LONGEST_STEP = 6 };

void sample_sightings(Arena *arena, Kind *kind, int wanted) {
    int step = clamp_int(kind->sightings.count / max_int(wanted, 1), 1, LONGEST_STEP), room = 0;
    kind->sample = (Sightings){0};
    for (int i = 0; i < kind->sightings.count; i++) {
        Sighting *sighting = kind->sightings.items[i];
        bool stands_alone = sighting->toll_rises || sighting->no_matrix || sighting->forced;
        if (!kind->sample.count || sighting->ticks > room || stands_alone) {
            *PUSH(arena, &kind->sample) = sighting;
            room = stands_alone ? 0 : step;
        }
        room -= sighting->ticks;
        sighting->column = kind->sample.count - 1;
        if (sighting->weight > kind->sample.items[sighting->column]->weight)
            kind->sample.items[sighting->column] = sighting;
    }
}

float *sample_shares(Arena *arena, const Kind *kind) {
    float *shares = NEW_ARRAY(arena, float, sample_stride(kind));
    for (int i = 0; i < kind->sightings.count; i++) {
        const Sighting *sighting = kind->sightings.items[i];
        shares[sighting->column] += sighting->share * sample_ratio(sighting);
    }
    return shares;
}
