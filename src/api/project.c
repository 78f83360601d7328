#include "api/objects.h"

#include "base/system.h"
#include "batch/summary.h"
#include "exporters/json/project_info.h"

#include <string.h>

struct s2s_build {
    Arena *arena;
    int failures;
    const char *json;
};

typedef struct {
    const char *path;
    const s2s_options *options;
} Opening;

typedef struct {
    s2s_project *project;
    Buffer text;
    Report *report;
} Describing;

static void *make_project(Arena *arena, const void *request, Report *report) {
    const Opening *opening = request;
    s2s_project *project = NEW(arena, s2s_project);
    project->arena = arena;
    project->users = NEW(arena, atomic_int);
    atomic_init(project->users, 1);
    if (!api_settings(arena, opening->options, &project->settings, report)) return NULL;
    project->contents = project_load(arena, system_path(arena, arena_strdup(arena, opening->path)),
                                     &project->settings.options, report);
    return project->contents ? project : NULL;
}

s2s_project *s2s_project_load(const char *path, const s2s_options *options, s2s_report *report) {
    return api_create(make_project, &(Opening){path, options}, report);
}

const s2s_project *api_hold_project(const s2s_project *project) {
    atomic_fetch_add(project->users, 1);
    return project;
}

void api_release_project(const s2s_project *project) {
    if (project && atomic_fetch_sub(project->users, 1) == 1) arena_destroy(project->arena);
}

void s2s_project_destroy(s2s_project *project) {
    api_release_project(project);
}

static bool describe(void *context) {
    Describing *describing = context;
    const s2s_project *project = describing->project;
    return project_info_json(&describing->text, project->contents, &project->settings.options,
                             describing->report);
}

const char *s2s_project_json(s2s_project *project, s2s_report *report) {
    Describing describing = {project, {.arena = project->arena}, report};
    return report_guard(report, describe, &describing) ? buffer_text(&describing.text) : NULL;
}

/* A message's text starts with its place, which the report will put there again. */
static void pass_on_message(Arena *arena, const s2s_message *message, Report *report) {
    Place place = {.file = message->file, .line = message->line};
    const char *start = !place.file  ? ""
                        : place.line ? arena_printf(arena, "%s:%d: ", place.file, place.line)
                                     : arena_printf(arena, "%s: ", place.file);
    report_add(report, message->severity, message->kind, &place, "%s",
               message->text + strlen(start));
}

static void *make_build(Arena *arena, const void *request, Report *report) {
    const Opening *opening = request;
    Arena *scratch = arena_child(arena);
    Settings settings;
    Batch batch;
    if (!api_settings(scratch, opening->options, &settings, report) ||
        !batch_load(scratch, opening->path, &settings, &batch, report))
        return NULL;
    BuildObserver observer = {.progress = settings.options.progress};
    const AssetResult *results = batch_build(scratch, &batch, &observer, report);
    if (!results) return NULL;
    for (int i = 0; i < batch.assets.count; i++)
        for (int j = 0; j < results[i].messages.count; j++)
            pass_on_message(scratch, &results[i].messages.items[j], report);
    summary_warn(scratch, &batch, results, report);
    Buffer json = {.arena = arena};
    summary_json(&json, &batch, results);
    s2s_build *build = NEW(arena, s2s_build);
    *build = (s2s_build){arena, summary_count(&batch, results, OUTCOME_FAILED), buffer_text(&json)};
    arena_destroy(scratch);
    return build;
}

s2s_build *s2s_build_run(const char *path, const s2s_options *options, s2s_report *report) {
    return api_create_cancellably(make_build, &(Opening){path, options}, options, report);
}

void s2s_build_destroy(s2s_build *build) {
    if (build) arena_destroy(build->arena);
}

int s2s_build_failures(const s2s_build *build) {
    return build->failures;
}

const char *s2s_build_json(const s2s_build *build) {
    return build->json;
}
