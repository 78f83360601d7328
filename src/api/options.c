#include "api/objects.h"

#include "base/cancel.h"
#include "options/table.h"

typedef struct {
    s2s_options *options;
    const char *name, *value;
    Report *report;
} Setting;

typedef struct {
    void *(*make)(Arena *arena, const void *request, Report *report);
    const void *request;
    Report *report;
    Arena *arena;
    void *object;
} Creation;

const char *s2s_version(void) {
    return SCML2SPR_VERSION;
}

static bool create(void *context) {
    Creation *creation = context;
    if (!creation->arena) arena_exhausted();
    creation->object = creation->make(creation->arena, creation->request, creation->report);
    return creation->object;
}

void *api_create_cancellably(void *(*make)(Arena *arena, const void *request, Report *report),
                             const void *request, const s2s_options *options, Report *report) {
    Creation creation = {make, request, report, arena_create(), NULL};
    if (cancel_guard(options ? &options->cancelled : NULL, report, create, &creation))
        return creation.object;
    arena_destroy(creation.arena);
    return NULL;
}

void *api_create(void *(*make)(Arena *arena, const void *request, Report *report),
                 const void *request, Report *report) {
    return api_create_cancellably(make, request, NULL, report);
}

static void *make_options(Arena *arena, const void *request, Report *report) {
    (void)request;
    (void)report;
    return arena_copy(arena, &(s2s_options){.arena = arena, .settings = settings_default()}, 1,
                      sizeof(s2s_options));
}

s2s_options *s2s_options_create(void) {
    Report *report = s2s_report_create();
    s2s_options *options = report ? api_create(make_options, NULL, report) : NULL;
    s2s_report_destroy(report);
    return options;
}

void s2s_options_destroy(s2s_options *options) {
    if (options) arena_destroy(options->arena);
}

static bool refuse_name(const Setting *setting) {
    Names names = {0};
    option_list_names(setting->options->arena, IN_LIBRARY, &names);
    const char *nearest = names_nearest(&names, setting->name);
    if (!nearest)
        return report_error(setting->report, S2S_KIND_USAGE, NULL,
                            "the library has no option \"%s\"", setting->name);
    return report_error(setting->report, S2S_KIND_USAGE, NULL,
                        "the library has no option \"%s\"; did you mean \"%s\"?", setting->name,
                        nearest);
}

static bool set_option(void *context) {
    const Setting *setting = context;
    const char *value = setting->value;
    const OptionSpec *spec = option_named(setting->name);
    if (!spec && !value) {
        spec = option_negated_by(setting->name);
        value = "false";
    }
    if (!spec || !(spec->uses & IN_LIBRARY)) return refuse_name(setting);
    if (!value) value = spec->value_name ? "" : "true";
    return settings_set(setting->options->arena, &setting->options->settings, spec, value, NULL,
                        setting->report);
}

bool s2s_options_set(s2s_options *options, const char *name, const char *value,
                     s2s_report *report) {
    return report_guard(report, set_option, &(Setting){options, name, value, report});
}

void s2s_options_set_progress(s2s_options *options,
                              void (*progress)(void *context, double fraction), void *context) {
    options->listener = (Progress){progress, context, 0};
}

void s2s_options_set_cancelled(s2s_options *options, bool cancelled) {
    options->cancelled = cancelled;
}

bool api_settings(Arena *arena, const s2s_options *options, Settings *settings, Report *report) {
    *settings = options ? settings_copy(arena, &options->settings, report) : settings_default();
    if (!options) return true;
    settings->options.progress = arena_copy(arena, &options->listener, 1, sizeof(Progress));
    return settings_check(settings, NULL, report);
}
