#include "job/figures.h"

#include "base/text.h"
#include "exporters/json/json.h"
#include "job/scores.h"

enum {
    SCALE_PLACES = 6,
    DECODING_SHARE = 30 /* percent of a frame that a game can spare for a screenful */
};

typedef struct {
    const char *name;
    int used, limit;
} Use;

typedef struct {
    const char *key;
    const Names *names;
} Kind;
typedef struct {
    Kind kinds[8];
} Kinds;

int figures_addressable_vram(int boundary) {
    return min_int(TILE_NUMBERS * boundary, CONSOLE_VRAM_BYTES);
}

const char *figures_ending_name(Ending ending) {
    static const char *const names[] = {"once", "loop", "pop"};
    return names[ending];
}

Figures figures_measure(Arena *arena, Playback *playback) {
    return figures_from(playback, playback_measure(arena, playback));
}

Figures figures_from(const Playback *playback, Measurement measured) {
    Figures figures = {playback_info(playback), measured, CONSOLE_OBJS, "OBJs", NULL};
    const AnimationCost *worst = &figures.cost.worst;
    /* Characters share a file's resident tiles, but each streams into a slot of its own. */
    int own_vram = figures.info->streamed ? figures.cost.vram_bytes : 0;
    const Use uses[] = {{"OBJs", worst->objs, CONSOLE_OBJS},
                        {"matrices", worst->matrices, CONSOLE_MATRICES},
                        {"scanline time", worst->line_cycles, CONSOLE_LINE_CYCLES},
                        {"VRAM", own_vram, figures_addressable_vram(figures.info->boundary)},
                        {"upload time", worst->upload_bytes, REBASED_UPLOAD_BYTES},
                        {"decoding time", worst->decode_time, frame_percent_ticks(DECODING_SHARE)}};
    for (int i = 0; i < COUNT_OF(uses); i++) {
        if (!uses[i].used || uses[i].limit / uses[i].used >= figures.on_screen) continue;
        figures.on_screen = max_int(uses[i].limit / uses[i].used, 1);
        figures.limited_by = uses[i].name;
    }
    return figures;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

/* Timer ticks as a percentage of a frame, rounded up to a tenth. */
static double frame_percent(int timer_ticks) {
    return ceil(1000.0 * timer_ticks / BUS_CYCLES_PER_TICK) / 10;
}

static void write_heading(Buffer *out, const char *path, const Figures *figures) {
    const PlaybackInfo *info = figures->info;
    int ticks = figures->cost.worst.ticks;
    buffer_printf(out, "%s: %d animation%s, %d tick%s", path, info->animation_count,
                  plural(info->animation_count), ticks, plural(ticks));
    if (info->scale > 0)
        buffer_printf(out, ", scale %s", text_from_number(info->scale, SCALE_PLACES).text);
    buffer_printf(out, ", %dbpp%s%s%s\n", info->bpp, info->streamed ? ", streamed" : "",
                  info->compressed ? ", compressed" : "", info->stock ? ", for libgeds" : "");
}

static void write_use(Buffer *out, Use use, const char *unit) {
    buffer_printf(out, "  %-15s %7d", use.name, use.used);
    if (use.limit != UNSET) buffer_printf(out, " of %d", use.limit);
    buffer_printf(out, "%s\n", unit);
}

static void write_uses(Buffer *out, const Figures *figures, const Budget *budget) {
    const Measurement *cost = &figures->cost;
    write_use(out, (Use){"OBJs", cost->worst.objs, budget->objs}, "");
    write_use(out, (Use){"matrices", cost->worst.matrices, budget->matrices}, "");
    write_use(out, (Use){"VRAM", cost->vram_bytes, budget->vram_bytes}, " bytes");
    write_use(out, (Use){"worst scanline", cost->worst.line_cycles, budget->line_cycles},
              " cycles");
    if (figures->info->streamed)
        write_use(out, (Use){"upload", cost->worst.upload_bytes, budget->upload_bytes},
                  " bytes a tick");
    if (figures->info->compressed)
        write_use(
            out,
            (Use){"decoding", frame_percent_up(cost->worst.decode_time), budget->decode_percent},
            " percent of a frame");
    write_use(out, (Use){"file", cost->file_bytes, budget->file_bytes ? budget->file_bytes : UNSET},
              " bytes");
    buffer_printf(out, "  %d such character%s on screen at once, limited by %s\n",
                  figures->on_screen, figures->on_screen == 1 ? " fits" : "s fit",
                  figures->limited_by);
}

void figures_summary(Buffer *out, const char *path, const Figures *figures, const Budget *budget) {
    write_heading(out, path, figures);
    write_uses(out, figures, budget);
    if (figures->scorecard) scores_text(out, figures->scorecard, figures->info);
}

static Kinds kinds_of(const Vocabulary *words) {
    return (Kinds){{{"kept", &words->kept},
                    {"skins", &words->skins},
                    {"boxes", &words->boxes},
                    {"points", &words->points},
                    {"events", &words->events},
                    {"sounds", &words->sounds},
                    {"tags", &words->tags},
                    {"variables", &words->variables}}};
}

static Names outcomes_of(Arena *arena, const Rounding *rounding) {
    Names outcomes = {0};
    if (rounding->hidden) *PUSH(arena, &outcomes) = "hidden";
    if (rounding->half) *PUSH(arena, &outcomes) = "half";
    if (rounding->solid) *PUSH(arena, &outcomes) = "solid";
    if (rounding->merged) *PUSH(arena, &outcomes) = "merged";
    return outcomes;
}

static const char *animation_of(const PlaybackInfo *info, const Rounding *rounding) {
    bool known = rounding->animation >= 0 && rounding->animation < info->animation_count;
    return known ? info->animations[rounding->animation].name : NULL;
}

static void write_roundings(Buffer *out, const PlaybackInfo *info) {
    if (info->rounding_count)
        buffer_puts(out, "\nTranslucency that could not be shown as it was drawn:\n");
    for (int i = 0; i < info->rounding_count; i++) {
        const Rounding *rounding = &info->roundings[i];
        const char *animation = animation_of(info, rounding);
        buffer_printf(out, "  \"%s\", ", rounding->limb);
        if (animation)
            buffer_printf(out, "in \"%s\", ticks %d to %d:", animation, rounding->first_tick,
                          rounding->last_tick);
        else
            buffer_puts(out, "a soft area of its image:");
        Names outcomes = outcomes_of(out->arena, rounding);
        for (int j = 0; j < outcomes.count; j++)
            buffer_printf(out, "%s %s", j ? "," : "", outcomes.items[j]);
        buffer_puts(out, "\n");
    }
}

static void write_animations(Buffer *out, const Figures *figures) {
    bool streamed = figures->info->streamed;
    buffer_printf(out, "\n    #  ticks  ending  OBJs  matrices  scanline%s%s  animation\n",
                  streamed ? "  upload" : "", figures->info->compressed ? "  decoding" : "");
    for (int i = 0; i < figures->cost.animation_count; i++) {
        const AnimationCost *cost = &figures->cost.animations[i];
        const PlaybackAnimation *animation = &figures->info->animations[i];
        buffer_printf(out, "%5d  %5d  %-6s  %4d  %8d  %8d", i, cost->ticks,
                      figures_ending_name(animation->ending), cost->objs, cost->matrices,
                      cost->line_cycles);
        if (streamed) buffer_printf(out, "  %6d", cost->upload_bytes);
        if (figures->info->compressed)
            buffer_printf(out, "  %7s%%",
                          text_from_number(frame_percent(cost->decode_time), 1).text);
        buffer_printf(out, "  %s\n", animation->name);
    }
}

void figures_text(Buffer *out, const char *path, const Figures *figures) {
    static const Budget none = {UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET};
    const PlaybackInfo *info = figures->info;
    write_heading(out, path, figures);
    buffer_printf(out, "  format %d.%d, %d colours, %d blocks, a tile boundary of %d bytes\n",
                  info->major, info->minor, info->color_count, info->block_count, info->boundary);
    write_uses(out, figures, &none);
    write_animations(out, figures);
    Kinds all = kinds_of(&info->vocabulary);
    const char *gap = "\n";
    for (int i = 0; i < COUNT_OF(all.kinds); i++) {
        if (!all.kinds[i].names->count) continue;
        buffer_printf(out, "%s  %-10s %s\n", gap, all.kinds[i].key,
                      names_quoted(out->arena, all.kinds[i].names));
        gap = "";
    }
    write_roundings(out, info);
}

static void json_cost(Json *json, const AnimationCost *cost) {
    json_int(json, "ticks", cost->ticks);
    json_int(json, "objs", cost->objs);
    json_int(json, "matrices", cost->matrices);
    json_int(json, "line_cycles", cost->line_cycles);
    json_int(json, "upload_bytes", cost->upload_bytes);
    json_number(json, "decode_percent", frame_percent(cost->decode_time));
}

static void json_budget(Json *json, const Budget *budget) {
    json_begin_object(json, "budget");
    json_int(json, "objs", budget->objs);
    json_int(json, "matrices", budget->matrices);
    json_int(json, "line_cycles", budget->line_cycles);
    json_int(json, "vram_bytes", budget->vram_bytes);
    if (budget->file_bytes) json_int(json, "file_bytes", budget->file_bytes);
    if (budget->upload_bytes) json_int(json, "upload_bytes", budget->upload_bytes);
    if (budget->decode_percent) json_int(json, "decode_percent", budget->decode_percent);
    json_end(json);
}

static void json_roundings(Json *json, const PlaybackInfo *info) {
    json_begin_array(json, "translucency");
    for (int i = 0; i < info->rounding_count; i++) {
        const Rounding *rounding = &info->roundings[i];
        Names outcomes = outcomes_of(json->out->arena, rounding);
        json_begin_inline_object(json, NULL);
        json_string(json, "limb", rounding->limb);
        json_string(json, "animation", animation_of(info, rounding));
        if (animation_of(info, rounding)) {
            json_int(json, "first_tick", rounding->first_tick);
            json_int(json, "last_tick", rounding->last_tick);
        }
        json_names(json, "became", &outcomes);
        json_end(json);
    }
    json_end(json);
}

static void json_animations(Json *json, const Figures *figures) {
    json_begin_array(json, "animations");
    for (int i = 0; i < figures->cost.animation_count; i++) {
        json_begin_inline_object(json, NULL);
        json_string(json, "name", figures->info->animations[i].name);
        json_string(json, "ending", figures_ending_name(figures->info->animations[i].ending));
        json_cost(json, &figures->cost.animations[i]);
        json_end(json);
    }
    json_end(json);
}

void figures_json(Buffer *out, const Figures *figures, const Budget *budget) {
    const PlaybackInfo *info = figures->info;
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_string(&json, "format", arena_printf(out->arena, "%d.%d", info->major, info->minor));
    json_string(&json, "target", info->stock ? "geds" : "ds");
    json_string(&json, "entity", info->vocabulary.entity);
    json_number(&json, "scale", info->scale);
    json_int(&json, "bpp", info->bpp);
    json_int(&json, "colors", info->color_count);
    json_int(&json, "boundary", info->boundary);
    json_bool(&json, "streamed", info->streamed);
    json_bool(&json, "compressed", info->compressed);
    json_int(&json, "vram_bytes", figures->cost.vram_bytes);
    json_int(&json, "file_bytes", figures->cost.file_bytes);
    json_cost(&json, &figures->cost.worst);
    json_int(&json, "characters_on_screen", figures->on_screen);
    if (budget) json_budget(&json, budget);
    if (figures->scorecard) scores_json(&json, figures->scorecard, info);
    json_animations(&json, figures);
    Kinds all = kinds_of(&info->vocabulary);
    for (int i = 0; i < COUNT_OF(all.kinds); i++)
        json_names(&json, all.kinds[i].key, all.kinds[i].names);
    json_roundings(&json, info);
    json_end(&json);
}
