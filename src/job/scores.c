#include "job/scores.h"

#define EXACT_DB 99.0

static double stated_db(double psnr) {
    return round(fmin(psnr, EXACT_DB) * 100) / 100;
}

ScoreFigures scores_of(const Scorecard *card, int animation) {
    const AnimationScore *own = &card->animations[animation];
    return (ScoreFigures){.db = stated_db(score_psnr(&own->score)),
                          .worst_db = stated_db(animation_worst_psnr(own)),
                          .worst_animation = animation,
                          .worst_tick = own->worst_tick,
                          .pictures_shown = own->pictures_shown,
                          .pictures_wanted = own->pictures_wanted};
}

ScoreFigures scores_overall(const Scorecard *card) {
    ScoreFigures figures = scores_of(card, card->worst_animation);
    figures.db = stated_db(score_psnr(&card->score));
    figures.pictures_shown = card->pictures_shown;
    figures.pictures_wanted = card->pictures_wanted;
    return figures;
}

const char *scores_db_text(Arena *arena, double db) {
    int tenths = (int)lround(db * 10); /* printf's own decimal point follows the locale */
    return arena_printf(arena, "%d.%d", tenths / 10, tenths % 10);
}

void scores_text(Buffer *out, const Scorecard *card, const PlaybackInfo *info) {
    ScoreFigures all = scores_overall(card);
    buffer_printf(out, "  score %s dB, in %d pictures of %d; the worst is tick %d of \"%s\"\n",
                  scores_db_text(out->arena, all.db), all.pictures_shown, all.pictures_wanted,
                  all.worst_tick, info->animations[all.worst_animation].name);
    buffer_puts(out, "\n     dB  worst  on tick  pictures  wanted  animation\n");
    for (int i = 0; i < card->animation_count; i++) {
        ScoreFigures own = scores_of(card, i);
        buffer_printf(out, "%7s  %5s  %7d  %8d  %6d  %s\n", scores_db_text(out->arena, own.db),
                      scores_db_text(out->arena, own.worst_db), own.worst_tick, own.pictures_shown,
                      own.pictures_wanted, info->animations[i].name);
    }
}

static void json_figures(Json *json, const ScoreFigures *figures) {
    json_number(json, "db", figures->db);
    json_number(json, "worst_db", figures->worst_db);
    json_int(json, "worst_tick", figures->worst_tick);
    json_int(json, "pictures_shown", figures->pictures_shown);
    json_int(json, "pictures_wanted", figures->pictures_wanted);
}

static void begin_score(Json *json, const ScoreFigures *overall) {
    json_begin_object(json, "score");
    json_figures(json, overall);
    json_int(json, "worst_animation", overall->worst_animation);
}

void scores_brief_json(Json *json, const ScoreFigures *overall) {
    begin_score(json, overall);
    json_end(json);
}

void scores_json(Json *json, const Scorecard *card, const PlaybackInfo *info) {
    ScoreFigures overall = scores_overall(card);
    begin_score(json, &overall);
    json_begin_array(json, "animations");
    for (int i = 0; i < card->animation_count; i++) {
        ScoreFigures own = scores_of(card, i);
        json_begin_inline_object(json, NULL);
        json_string(json, "name", info->animations[i].name);
        json_figures(json, &own);
        json_end(json);
    }
    json_end(json);
    json_end(json);
}
