#include "api/objects.h"

#include "exporters/c/c_header.h"
#include "job/character.h"
#include "job/figures.h"
#include "job/scores.h"
#include "preview/frame.h"

struct s2s_sprite {
    Arena *arena;
    const s2s_project *project; /* NULL for one that was opened */
    Character character; /* then only the conversion's `spr`, `playback` and `cost` are set */
    Figures figures;
    const char *json;
};

typedef struct {
    s2s_image image;
    Arena *arena;
} OwnedImage;

/* The arguments of one call. */
typedef struct {
    const s2s_project *project;
    const s2s_sprite *sprite;
    const s2s_options *options;
    int animation, tick;
} Request;

static s2s_sprite *finish_sprite(Arena *arena, s2s_sprite *sprite) {
    const Conversion *conversion = &sprite->character.conversion;
    sprite->arena = arena;
    sprite->figures = figures_from(conversion->playback, conversion->cost);
    sprite->figures.scorecard = sprite->character.scorecard;
    Buffer json = {.arena = arena};
    figures_json(&json, &sprite->figures, NULL);
    sprite->json = buffer_text(&json);
    return sprite;
}

static void *make_converted(Arena *arena, const void *context, Report *report) {
    const Request *request = context;
    s2s_sprite *sprite = NEW(arena, s2s_sprite);
    Settings settings;
    if (!api_settings(arena, request->options, &settings, report)) return NULL;
    if (!settings.options.texture_atlas)
        settings.options.texture_atlas = request->project->settings.options.texture_atlas;
    if (!character_prepare(arena, request->project->contents, &settings.options, &sprite->character,
                           report) ||
        !character_convert(arena, &sprite->character, report))
        return NULL;
    finish_sprite(arena, sprite);
    sprite->project = api_hold_project(request->project);
    return sprite;
}

s2s_sprite *s2s_convert(const s2s_project *project, const s2s_options *options,
                        s2s_report *report) {
    Request request = {.project = project, .options = options};
    return api_create_cancellably(make_converted, &request, options, report);
}

static void *make_opened(Arena *arena, const void *context, Report *report) {
    const Bytes *bytes = context;
    s2s_sprite *sprite = NEW(arena, s2s_sprite);
    Conversion *opened = &sprite->character.conversion;
    opened->spr = (Bytes){arena_copy(arena, bytes->data, bytes->size, 1), bytes->size};
    opened->playback = playback_open(arena, opened->spr, NULL, report);
    if (!opened->playback) return NULL;
    opened->cost = playback_measure(arena, opened->playback);
    return finish_sprite(arena, sprite);
}

s2s_sprite *s2s_sprite_open(const void *bytes, size_t size, s2s_report *report) {
    return api_create(make_opened, &(Bytes){bytes, size}, report);
}

void s2s_sprite_destroy(s2s_sprite *sprite) {
    if (!sprite) return;
    api_release_project(sprite->project);
    arena_destroy(sprite->arena);
}

const void *s2s_sprite_bytes(const s2s_sprite *sprite, size_t *size) {
    *size = sprite->character.conversion.spr.size;
    return sprite->character.conversion.spr.data;
}

int s2s_sprite_animation_count(const s2s_sprite *sprite) {
    return sprite->figures.info->animation_count;
}

const char *s2s_sprite_animation_name(const s2s_sprite *sprite, int animation) {
    if (animation < 0 || animation >= s2s_sprite_animation_count(sprite)) return NULL;
    return sprite->figures.info->animations[animation].name;
}

long s2s_sprite_figure(const s2s_sprite *sprite, int animation, s2s_figure figure) {
    const Measurement *file = &sprite->figures.cost;
    if (animation < S2S_ALL_ANIMATIONS || animation >= file->animation_count) return -1;
    const AnimationCost *cost = animation < 0 ? &file->worst : &file->animations[animation];
    switch (figure) {
    case S2S_FIGURE_TICKS: return cost->ticks;
    case S2S_FIGURE_OBJS: return cost->objs;
    case S2S_FIGURE_MATRICES: return cost->matrices;
    case S2S_FIGURE_LINE_CYCLES: return cost->line_cycles;
    case S2S_FIGURE_UPLOAD_BYTES: return cost->upload_bytes;
    case S2S_FIGURE_DECODE_TIME: return cost->decode_time;
    case S2S_FIGURE_VRAM_BYTES: return file->vram_bytes;
    case S2S_FIGURE_FILE_BYTES: return file->file_bytes;
    case S2S_FIGURE_CHARACTERS_ON_SCREEN: return sprite->figures.on_screen;
    }
    return -1;
}

double s2s_sprite_score(const s2s_sprite *sprite, int animation, s2s_score score) {
    const Scorecard *card = sprite->character.scorecard;
    if (!card || animation < S2S_ALL_ANIMATIONS || animation >= card->animation_count) return -1;
    ScoreFigures figures = animation < 0 ? scores_overall(card) : scores_of(card, animation);
    switch (score) {
    case S2S_SCORE_DB: return figures.db;
    case S2S_SCORE_WORST_DB: return figures.worst_db;
    case S2S_SCORE_WORST_ANIMATION: return figures.worst_animation;
    case S2S_SCORE_WORST_TICK: return figures.worst_tick;
    case S2S_SCORE_PICTURES_SHOWN: return figures.pictures_shown;
    case S2S_SCORE_PICTURES_WANTED: return figures.pictures_wanted;
    }
    return -1;
}

const char *s2s_sprite_json(const s2s_sprite *sprite) {
    return sprite->json;
}

static bool check_converted(const s2s_sprite *sprite, Report *report) {
    return sprite->project ||
           report_error(report, S2S_KIND_USAGE, NULL,
                        "this needs a sprite from s2s_convert, not an opened one");
}

typedef struct {
    s2s_sprite *sprite;
    const char *name;
    Bytes text;
} Heading;

static bool make_header(void *context) {
    Heading *heading = context;
    const Conversion *conversion = &heading->sprite->character.conversion;
    heading->text = encode_c_header(heading->sprite->arena, &conversion->packed,
                                    playback_info(conversion->playback), &conversion->cost,
                                    heading->name, false);
    return true;
}

const char *s2s_sprite_header(s2s_sprite *sprite, const char *spr_name, s2s_report *report) {
    Heading heading = {.sprite = sprite, .name = spr_name};
    bool made = check_converted(sprite, report) && report_guard(report, make_header, &heading);
    return made ? (const char *)heading.text.data : NULL;
}

/* It makes no object, so it returns the arena for its caller to free. */
static void *write_files(Arena *arena, const void *context, Report *report) {
    const Request *request = context;
    const Character *character = &request->sprite->character;
    Outputs outputs = {0};
    const OutputPaths *paths = request->options ? &request->options->settings.outputs : NULL;
    if (!paths || !paths->main) {
        report_error(report, S2S_KIND_USAGE, NULL, "set the option \"output\" to the .spr's path");
        return NULL;
    }
    bool written = character_outputs(arena, character, paths, &outputs, report) &&
                   outputs_write_fresh(arena, &outputs, &character->inputs, report);
    return written ? arena : NULL;
}

bool s2s_sprite_write(const s2s_sprite *sprite, const s2s_options *options, s2s_report *report) {
    if (!check_converted(sprite, report)) return false;
    Arena *used = api_create(write_files, &(Request){.sprite = sprite, .options = options}, report);
    if (!used) return false;
    arena_destroy(used);
    return true;
}

static bool check_moment(const Request *request, Report *report) {
    long ticks = s2s_sprite_figure(request->sprite, request->animation, S2S_FIGURE_TICKS);
    if (request->animation >= 0 && request->tick >= 0 && request->tick < ticks) return true;
    return report_error(report, S2S_KIND_USAGE, NULL, "there is no tick %d of animation %d",
                        request->tick, request->animation);
}

static void *make_image(Arena *arena, const void *context, Report *report) {
    const Request *request = context;
    const s2s_sprite *sprite = request->sprite;
    Arena *scratch = arena_child(arena);
    Settings settings;
    Stage stage;
    Framing framing;
    if (!check_moment(request, report) ||
        !api_settings(scratch, request->options, &settings, report) ||
        !stage_create(scratch, sprite->character.conversion.playback, sprite->character.scene,
                      &settings.view, &stage, report))
        return NULL;
    const PreviewClip *clip = &stage.clips.items[request->animation];
    if (!frame_plan(scratch, &stage, clip, 1, (Rgba){0}, &framing, report)) return NULL;
    Image frame = frame_draw(arena, &stage, &framing, (Moment){clip, request->tick});
    arena_destroy(scratch);
    OwnedImage *owned = NEW(arena, OwnedImage);
    int zoom = settings.view.zoom;
    *owned = (OwnedImage){{frame.width, frame.height, -framing.area.left * zoom,
                           -framing.area.top * zoom, (const unsigned char *)frame.pixels},
                          arena};
    return owned;
}

s2s_image *s2s_sprite_render(s2s_sprite *sprite, int animation, int tick,
                             const s2s_options *options, s2s_report *report) {
    Request request = {.sprite = sprite, .options = options, .animation = animation, .tick = tick};
    return api_create(make_image, &request, report);
}

void s2s_image_destroy(s2s_image *image) {
    if (image) arena_destroy(((OwnedImage *)image)->arena);
}
