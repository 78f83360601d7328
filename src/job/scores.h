/* What `--score` tells people and scripts. */
#ifndef JOB_SCORES_H
#define JOB_SCORES_H

#include "exporters/json/json.h"
#include "playback/scorecard.h"

/* Of one animation or a whole file. It holds no pointers, so that a build can store it. */
typedef struct {
    double db,
        worst_db; /* to a hundredth; an exact picture counts as 99, as JSON has no infinity */
    int worst_animation, worst_tick;
    int pictures_shown, pictures_wanted;
} ScoreFigures;

ScoreFigures scores_overall(const Scorecard *card);
ScoreFigures scores_of(const Scorecard *card, int animation);

/* With one decimal place. */
const char *scores_db_text(Arena *arena, double db);
void scores_text(Buffer *out, const Scorecard *card, const PlaybackInfo *info);

/* Each writes the member "score". The brief one leaves out the list of animations. */
void scores_json(Json *json, const Scorecard *card, const PlaybackInfo *info);
void scores_brief_json(Json *json, const ScoreFigures *overall);

#endif
