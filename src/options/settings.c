#include "options/settings.h"

#include "base/maths.h"
#include "base/system.h"
#include "hardware/ds.h"
#include "options/values.h"

#include <string.h>

enum { DEFAULT_CELLS = 8 };

typedef struct {
    bool holds;
    const char *complaint;
} Contradiction;

Settings settings_default(void) {
    return (Settings){
        .options = options_default(), .view = {.zoom = 1, .cells = DEFAULT_CELLS}, .time = -1};
}

/* A mistake in a manifest is bad input, as one in any other file is. */
static s2s_kind fault_kind(const Place *place) {
    return place ? S2S_KIND_INPUT : S2S_KIND_USAGE;
}

static bool is_given(const Settings *settings, const char *name) {
    for (int i = 0; i < settings->given.count; i++)
        if (!strcmp(settings->given.items[i].spec->name, name)) return true;
    return false;
}

bool settings_assign(Arena *arena, Settings *settings, OptionUse use, const Place *place,
                     Report *report) {
    use.value = arena_strdup(arena, use.value);
    if (use.spec->type == VALUE_PATH) use.value = system_path(arena, use.value);
    if (use.animation) use.animation = arena_strdup(arena, use.animation);
    if (!value_store(arena, settings, use))
        return report_error(report, fault_kind(place), place,
                            place ? "\"%s\" takes %s, not \"%s\"" : "--%s takes %s, not \"%s\"",
                            use.spec->name, value_description(arena, use.spec), use.value);
    *PUSH(arena, &settings->given) = use;
    settings->options.one_sprite = settings->outputs.script != NULL;
    if (!is_given(settings, "bpp"))
        settings->options.bpp = settings->options.automatic ? BPP_AUTO : options_default().bpp;
    return true;
}

bool settings_set(Arena *arena, Settings *settings, const OptionSpec *spec, const char *text,
                  const Place *place, Report *report) {
    OptionUse use = {.spec = spec, .value = text};
    const char *equals = option_is_scoped(spec) ? strchr(text, '=') : NULL;
    if (equals) use.value = equals + 1;
    /* `=VALUE` is for all animations, which lets a value hold an equals sign. */
    if (equals && equals > text)
        use.animation = arena_strndup(arena, text, (size_t)(equals - text));
    return settings_assign(arena, settings, use, place, report);
}

static bool sets_size(const OptionSpec *spec) {
    return spec == option_named("scale") || spec == option_named("height");
}

static bool sets_ending(const OptionSpec *spec) {
    return spec->type == VALUE_ANIMATIONS && spec != option_named("mirror");
}

bool settings_replaces(OptionUse newer, OptionUse older) {
    if (sets_size(newer.spec) && sets_size(older.spec)) return true;
    /* Each of these is a fact about one animation, so the others' stand. */
    if (sets_ending(newer.spec) && sets_ending(older.spec))
        return !strcmp(newer.value, older.value);
    if (newer.spec != older.spec) return false;
    if (newer.spec->type == VALUE_ANIMATIONS) return !strcmp(newer.value, older.value);
    return value_same_scope(newer.animation, older.animation);
}

Settings settings_layered(Arena *arena, const Settings *base, const Settings *top, Report *report) {
    Settings layered = settings_default();
    for (int i = 0; i < base->given.count; i++) {
        bool replaced = false;
        for (int j = 0; j < top->given.count && !replaced; j++)
            replaced = settings_replaces(top->given.items[j], base->given.items[i]);
        if (!replaced) settings_assign(arena, &layered, base->given.items[i], NULL, report);
    }
    for (int i = 0; i < top->given.count; i++)
        settings_assign(arena, &layered, top->given.items[i], NULL, report);
    return layered;
}

Settings settings_copy(Arena *arena, const Settings *settings, Report *report) {
    return settings_layered(arena, settings, &(Settings){0}, report);
}

bool view_controls_player(const ViewOptions *view) {
    return view->tint.sixteenths || view->translucent || view->drop.count || view->turns.count ||
           view->speed != 0 || view->seek;
}

static const char *first_contradiction(const Settings *settings) {
    const Options *options = &settings->options;
    const ViewOptions *view = &settings->view;
    bool geds = options->target == TARGET_GEDS;
    const Contradiction contradictions[] = {
        {options->scale > 0 && options->height, "--scale and --height both set the size; give one"},
        {geds && options->stream == CHOICE_YES,
         "--target geds cannot go with --stream: libgeds keeps every tile in VRAM"},
        {geds && options->compress == CHOICE_YES,
         "--target geds cannot go with --compress: libgeds has no decoder"},
        {options->stream == CHOICE_NO && options->compress == CHOICE_YES,
         "--compress is for streamed tiles, so it cannot go with --no-stream"},
        {geds && options->bpp == 4, "--target geds cannot go with --bpp 4: libgeds is 8bpp only"},
        {geds && options->skins.count,
         "--target geds cannot go with --skin: libgeds has no skins; --map bakes one in"},
        {geds && options->aim.count, "--target geds cannot go with --aim: libgeds has no matrices"},
        {options->aim.count && !options->budget.matrices,
         "--aim turns limbs through matrices, so it cannot go with --matrices 0"},
        {!geds && settings->outputs.script, "--script is for libgeds; add --target geds"},
        {options->stream == CHOICE_NO && options->budget.upload_kb != UNSET,
         "--upload limits streaming, so it cannot go with --no-stream"},
        {options->first_color + options->colors > PALETTE_ENTRIES,
         "--first-color and --colors together pass the palette's 256 entries"},
        {settings->shared_palette && options->palette_file,
         "--shared-palette makes a palette, so it cannot go with --palette"},
        {view->ideal + view->compare + view->limbs + view->atlas > 1,
         "give only one of --ideal, --compare, --limbs and --atlas"},
        {(view->ideal || view->limbs) && (view->overlays & OVERLAY_OBJS),
         "the ideal picture has no OBJs to outline; --compare shows both"},
        {view_controls_player(view) && (view->ideal || view->compare || view->limbs ||
                                        view->atlas || view->overlays & OVERLAY_BONES),
         "--tint, --translucent, --drop, --turn, --seek and --speed show what the player does, so "
         "they cannot go with --ideal, --compare, --limbs, --atlas or --overlay bones"},
    };
    for (int i = 0; i < COUNT_OF(contradictions); i++)
        if (contradictions[i].holds) return contradictions[i].complaint;
    return NULL;
}

static bool check_endings(const OptionUses *given, const Place *place, Report *report) {
    for (int i = 0; i < given->count; i++) {
        for (int j = 0; j < i && sets_ending(given->items[i].spec); j++) {
            OptionUse first = given->items[j], second = given->items[i];
            if (first.spec != second.spec && settings_replaces(second, first))
                return report_error(report, fault_kind(place), place,
                                    "--%s and --%s both name \"%s\"; an animation has one ending",
                                    first.spec->name, second.spec->name, first.value);
        }
    }
    return true;
}

static bool check_skins(const Options *options, const Place *place, Report *report) {
    for (int i = 0; i < options->skins.count; i++)
        for (int j = 0; j < i; j++)
            if (!strcmp(options->skins.items[i].name, options->skins.items[j].name))
                return report_error(report, fault_kind(place), place,
                                    "--skin names \"%s\" twice; join its maps with +",
                                    options->skins.items[i].name);
    return true;
}

bool settings_check(const Settings *settings, const Place *place, Report *report) {
    const char *complaint = first_contradiction(settings);
    if (complaint) return report_error(report, fault_kind(place), place, "%s", complaint);
    return check_endings(&settings->given, place, report) &&
           check_skins(&settings->options, place, report);
}
