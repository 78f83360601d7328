/* What a .spr costs, for people and for scripts. Every figure is found by playing the file. */
#ifndef JOB_FIGURES_H
#define JOB_FIGURES_H

#include "options/budget.h"
#include "playback/scorecard.h"

typedef struct {
    const PlaybackInfo *info;
    Measurement cost;
    int on_screen;              /* how many such characters the console can show at once */
    const char *limited_by;     /* what would run out with one more */
    const Scorecard *scorecard; /* NULL unless the caller has one to add */
} Figures;

Figures figures_measure(Arena *arena, Playback *playback);
/* The same, for a file that has been measured already. */
Figures figures_from(const Playback *playback, Measurement measured);

/* The sprite memory that a screen can address at this tile boundary. */
int figures_addressable_vram(int boundary);

const char *figures_ending_name(Ending ending);

/* `convert`'s summary: each figure against its budget. */
void figures_summary(Buffer *out, const char *path, const Figures *figures, const Budget *budget);
/* `info`'s text. */
void figures_text(Buffer *out, const char *path, const Figures *figures);
/* `budget` may be NULL. */
void figures_json(Buffer *out, const Figures *figures, const Budget *budget);

#endif
