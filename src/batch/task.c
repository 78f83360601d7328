#include "batch/task.h"

#include "base/cancel.h"
#include "base/paths.h"
#include "options/table.h"
#include "playback/playback.h"

typedef bool StepWork(Arena *arena, Task *task, Report *report);

typedef struct {
    StepWork *work;
    Arena *lasting, *scratch;
    Task *task;
    Report *report;
} Step;

static bool do_work(void *context) {
    Step *step = context;
    return step->work(step->scratch, step->task, step->report);
}

static const char *keep_text(Arena *arena, const char *text) {
    return text ? arena_strdup(arena, text) : NULL;
}

static Bytes keep_bytes(Arena *arena, Bytes bytes) {
    return (Bytes){arena_copy(arena, bytes.data, bytes.size, 1), bytes.size};
}

static void keep_message(Arena *arena, Messages *kept, s2s_message message) {
    message.text = keep_text(arena, message.text);
    message.file = keep_text(arena, message.file);
    message.entity = keep_text(arena, message.entity);
    message.animation = keep_text(arena, message.animation);
    *PUSH(arena, kept) = message;
}

static void keep_messages(void *context) {
    Step *step = context;
    for (size_t i = 0; i < s2s_report_count(step->report); i++)
        keep_message(step->lasting, &step->task->result->messages,
                     *s2s_report_message(step->report, i));
}

/* A project may be read in several steps, so only the last one's warnings are kept. */
static void run_step(Step step) {
    step.report = s2s_report_create();
    if (!step.report) arena_exhausted();
    AssetResult *result = step.task->result;
    if (!report_guard(step.report, do_work, &step)) result->outcome = OUTCOME_FAILED;
    bool kept = result->outcome == OUTCOME_PENDING || arena_guard(keep_messages, &step);
    s2s_report_destroy(step.report);
    if (!kept) arena_exhausted();
    cancel_check(); /* which, unlike other failures, ends the whole build */
}

void task_fail(Arena *arena, Task *task, const char *cause) {
    const char *project = task->asset->project;
    task->result->outcome = OUTCOME_FAILED;
    *PUSH(arena, &task->result->messages) =
        (s2s_message){.severity = S2S_ERROR,
                      .kind = S2S_KIND_INPUT,
                      .text = arena_printf(arena, "%s: %s", project, cause),
                      .file = project};
}

static void add_field(Buffer *key, const char *text) {
    buffer_puts(key, text ? text : "");
    buffer_u8(key, 0);
}

/* Paths go in by their one spelling, so that it does not matter where a build is started. */
static Digest key_of(Arena *arena, const Task *task) {
    const Settings *settings = &task->asset->settings;
    const OutputPaths *paths = &settings->outputs;
    const char *files[] = {task->asset->project, paths->main,   paths->header,
                           paths->c_array,       paths->script, paths->depfile};
    Buffer key = {.arena = arena};
    for (int i = 0; i < COUNT_OF(files); i++)
        add_field(&key, files[i] ? path_canonical(arena, files[i]) : NULL);
    add_field(&key, paths->depfile ? task->asset->project : NULL); /* it spells paths as given */
    add_field(&key, paths->header || paths->c_array ? paths->c_name : NULL);
    buffer_u8(&key, task_needs_pack_scale(task));
    for (const OptionSpec *spec = option_table; spec < option_table + option_count; spec++) {
        for (int i = 0; i < settings->given.count && spec->section < SECTION_VIEW; i++) {
            OptionUse use = settings->given.items[i];
            if (use.spec != spec) continue;
            add_field(&key, spec->name);
            add_field(&key, use.animation);
            add_field(&key,
                      spec->type == VALUE_PATH ? path_canonical(arena, use.value) : use.value);
        }
    }
    return digest_bytes(buffer_bytes(&key));
}

static Record record_of(const Task *task) {
    return (Record){.name = task->asset->name, .key = task->key};
}

bool task_needs_pack_scale(const Task *task) {
    return task->asset->pack != NO_PACK && task->asset->settings.options.scale == 0;
}

bool task_is_current(const Task *task) {
    return task->remembered && task->memory.shared.scale == task->shared.scale &&
           digest_equal(task->memory.shared.palette, task->shared.palette) &&
           share_equal(&task->memory.shared.share, &task->shared.share);
}

static bool has_share(const Task *task) {
    return task->shared.share.boundary != 0;
}

static Options options_of(const Task *task) {
    Options options = task->asset->settings.options;
    options.threads = task->threads;
    options.progress = task->progress;
    if (task->shared.scale > 0) {
        options.scale = task->shared.scale;
        options.scale_is_default = !options.height;
        options.height = 0;
    }
    if (task->palette) {
        options.palette = task->palette->colors;
        options.palette_count = task->palette->count;
    }
    return options;
}

static bool survey(Arena *arena, Task *task, Report *report) {
    const Asset *asset = task->asset;
    if (!settings_check(&asset->settings, &(Place){.file = asset->project}, report)) return false;
    task->key = key_of(arena, task);
    Record record = record_of(task);
    task->remembered = cache_recall(arena, task->cache, &record, &task->memory, sizeof(Memory));
    /* A score is kept once it is known, but a build that had none must be done again. */
    task->remembered &= task->memory.cost.scored || !asset->settings.options.score;
    task->memory.cost.scored = asset->settings.options.score;
    task->remembered &= record.attachment.size || !asset->keeps_treatments;
    if (task->remembered) {
        task->warnings = record.warnings;
        if (asset->keeps_treatments) task->treatments = record.attachment;
        return true;
    }
    task->memory = (Memory){0};
    cache_settle(task->cache);
    if (!task_needs_pack_scale(task)) return true;
    Options options = options_of(task);
    const Project *project = project_load(arena, asset->project, &options, report);
    return project && scene_measure(arena, project, &options, &task->memory.size, report);
}

void task_survey(Arena *arena, Task *task) {
    Arena *scratch = arena_child(arena);
    run_step((Step){.work = survey, .lasting = arena, .scratch = scratch, .task = task});
    Messages recalled = task->warnings;
    task->warnings = (Messages){0};
    for (int i = 0; i < recalled.count; i++)
        keep_message(arena, &task->warnings, recalled.items[i]);
    task->treatments = keep_bytes(arena, task->treatments);
    arena_destroy(scratch);
}

static bool prepare(Arena *arena, Task *task, Report *report) {
    cache_settle(task->cache);
    Options options = options_of(task);
    const Project *project = project_load(arena, task->asset->project, &options, report);
    return project && character_prepare(arena, project, &options, &task->character, report);
}

void task_prepare(Arena *arena, Arena *scenes, Task *task) {
    run_step(
        (Step){.work = prepare, .lasting = arena, .scratch = arena_child(scenes), .task = task});
}

void task_watch_inputs(Arena *arena, const Task *task, const Character *character, Record *record) {
    const Names *lists[] = {&character->inputs, &character->scene->probes};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (int j = 0; j < lists[i]->count; j++)
            cache_watch_input(arena, task->cache, record, lists[i]->items[j]);
}

static AssetCost cost_of(const Task *task) {
    const Character *character = &task->character;
    const Conversion *conversion = &character->conversion;
    AssetCost asset = {.scale = character->scene->scale,
                       .usage = usage_of(conversion->playback, &conversion->cost),
                       .budget = conversion->budget,
                       .has_share = has_share(task),
                       .scored = character->scorecard != NULL};
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        asset.share.of[resource] =
            task->shared.share.amounts.of[resource] * resource_table[resource].step;
    if (asset.scored) asset.score = scores_overall(character->scorecard);
    return asset;
}

static bool make_folders(Arena *arena, const Outputs *outputs, Report *report) {
    for (int i = 0; i < outputs->count; i++)
        if (!file_make_folder(arena, path_folder(arena, outputs->items[i].path), report))
            return false;
    return true;
}

static Resource first_excess(const Task *task) {
    const Conversion *conversion = &task->character.conversion;
    Usage usage = usage_of(conversion->playback, &conversion->cost);
    return share_first_excess(&task->shared.share, &usage.amounts);
}

/* The share is applied after posing, as in its trials: whether a character is pixel art must not
 * depend on it. Nor may its scale, which a refusal can lower. */
static bool convert_to_share(Arena *arena, Task *task, Report *report) {
    Character *character = &task->character, posed = *character;
    size_t start = s2s_report_count(report);
    share_apply(&task->shared.share, &task->terms, &character->options);
    if (character_convert(arena, character, report) && character->scene == posed.scene &&
        first_excess(task) == NO_RESOURCE)
        return true;
    report_withdraw(report, start, SIZE_MAX);
    *character = posed;
    share_apply_as_trial(&task->shared.share, &task->terms, &character->options);
    if (!character_convert(arena, character, report)) return false;
    /* It may have been edited since its trial. */
    return first_excess(task) == NO_RESOURCE ||
           report_error(report, S2S_KIND_BUDGET, &(Place){.file = task->asset->project},
                        "it has outgrown its share of %s; build again, or with --divide",
                        resource_table[first_excess(task)].name);
}

static bool convert(Arena *arena, Task *task, Report *report) {
    Character *character = &task->character;
    Outputs outputs = {0};
    if (!prepare(arena, task, report)) return false;
    bool is_converted = has_share(task) ? convert_to_share(arena, task, report)
                                        : character_convert(arena, character, report);
    if (!is_converted ||
        !character_outputs(arena, character, &task->asset->settings.outputs, &outputs, report) ||
        !make_folders(arena, &outputs, report))
        return false;
    Record record = record_of(task);
    task_watch_inputs(arena, task, character, &record);
    if (task->batch->manifest) *PUSH(arena, &character->inputs) = task->batch->manifest;
    if (!outputs_write(arena, &outputs, &character->inputs, report)) return false;
    for (int i = 0; i < outputs.count; i++)
        cache_watch_output(arena, task->cache, &record, outputs.items[i].path,
                           outputs.items[i].contents);
    for (size_t i = 0; i < s2s_report_count(report); i++)
        if (s2s_report_message(report, i)->severity == S2S_WARNING)
            *PUSH(arena, &record.warnings) = *s2s_report_message(report, i);
    if (task->asset->keeps_treatments)
        record.attachment = treatments_save(arena, &character->conversion.treatments);
    task->result->treatments = record.attachment;
    task->memory.shared = task->shared;
    task->result->cost = task->memory.cost = cost_of(task);
    task->result->outcome = OUTCOME_BUILT;
    return cache_store(arena, task->cache, &record, &task->memory, sizeof(Memory), report);
}

void task_convert(Arena *arena, Task *task) {
    Arena *scratch = arena_child(arena);
    run_step((Step){.work = convert, .lasting = arena, .scratch = scratch, .task = task});
    task->result->treatments = keep_bytes(arena, task->result->treatments);
    arena_destroy(scratch);
}
