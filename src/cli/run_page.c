/* `preview -o PAGE.html` */
#include "base/paths.h"
#include "cli/group.h"
#include "importers/manifest/manifest.h"
#include "inspect/inspect.h"
#include "page/page.h"

#include <string.h>

typedef struct {
    Invocation *call;
    Page page;
    Names inputs;
} PageJob;

static void add_inputs(PageJob *job, Names inputs) {
    for (int i = 0; i < inputs.count; i++) *PUSH(job->call->arena, &job->inputs) = inputs.items[i];
}

/* A file goes by its own name, unless another operand has that too. */
static const char *short_name(const Names *paths, const char *path) {
    int namesakes = 0;
    for (int i = 0; i < paths->count; i++)
        namesakes += !strcmp(path_name(paths->items[i]), path_name(path));
    return namesakes > 1 ? path : path_name(path);
}

static bool add_project(PageJob *job, const Source *source) {
    Invocation *call = job->call;
    Character *character = NEW(call->arena, Character);
    if (!source_prepare(call, source, &call->settings.options, character) ||
        !source_convert(call, character))
        return false;
    source_note_selection(call, character);
    add_inputs(job, character_art(call->arena, character));
    const Conversion *conversion = &character->conversion;
    PageSource shown = {short_name(&call->operands, source->path),
                        conversion->spr,
                        conversion->playback,
                        character->scene,
                        &conversion->budget,
                        conversion->treatments};
    return page_add(call->arena, &job->page, &shown, call->report);
}

static bool add_spr(PageJob *job, const Source *source) {
    Invocation *call = job->call;
    const Place place = {.file = source->path};
    PageSource shown = {.name = short_name(&call->operands, source->path), .spr = source->contents};
    if (!inspect_is_foreign(call->arena, shown.spr)) {
        shown.playback = playback_open(call->arena, shown.spr, source->path, call->report);
        if (!shown.playback) return false;
    }
    if (!shown.playback || !playback_info(shown.playback)->animation_count)
        return report_error(call->report, S2S_KIND_INPUT, &place,
                            "it has no animations to play; -o FILE.png shows its pages");
    return page_add(call->arena, &job->page, &shown, call->report) &&
           stage_select(call->arena, &LIST_END(job->page.characters)[-1].stage,
                        &call->settings.options.animations, &place, call->report);
}

/* The page starts on the first animation that --show names. */
static bool choose_first_animation(PageJob *job) {
    Invocation *call = job->call;
    Stage stage = job->page.characters.items[0].stage;
    const Place place = {.file = call->operands.items[0]};
    if (!stage_select(call->arena, &stage, &call->settings.view.show, &place, call->report))
        return false;
    job->page.first_animation = stage.clips.items[0].name;
    return true;
}

static bool add_files(PageJob *job, Source source) {
    Invocation *call = job->call;
    bool any_project = false;
    int added = 0;
    do {
        if (added && !source_read(call, call->operands.items[added], &source)) return false;
        if (manifest_recognise(call->arena, source.contents))
            return report_error(call->report, S2S_KIND_USAGE, &(Place){.file = source.path},
                                "a manifest's group has a page to itself; give no other input");
        any_project |= source.is_project;
        if (!group_refuse_options(call, &source) ||
            !(source.is_project ? add_project : add_spr)(job, &source))
            return false;
    } while (++added < call->operands.count);
    job->page.title = short_name(&call->operands, call->operands.items[0]);
    return (any_project || source_refuse_project_options(call, &source)) &&
           choose_first_animation(job);
}

/* A build keeps no Scenes, so a member is posed again, at the scale that it was built at. */
static const Scene *pose_member(PageJob *job, const Asset *asset, const AssetResult *result) {
    Invocation *call = job->call;
    Options options = asset->settings.options;
    options.scale = result->cost.scale;
    options.height = 0;
    size_t messages = s2s_report_count(call->report);
    Source source;
    Character character;
    if (!source_read(call, asset->project, &source) ||
        !source_prepare(call, &source, &options, &character))
        return NULL;
    report_withdraw(call->report, messages, SIZE_MAX); /* the build gave them */
    add_inputs(job, character_art(call->arena, &character));
    return character.scene;
}

/* A member of a divided group may be planned with looser limits than the share that it keeps. */
static const Budget *member_budget(Arena *arena, const AssetCost *cost) {
    Budget *budget = arena_copy(arena, &cost->budget, 1, sizeof *budget);
    if (!cost->has_share) return budget;
    const int *share = cost->share.of;
    budget->objs = share[RESOURCE_OBJS];
    budget->matrices = share[RESOURCE_MATRICES];
    budget->line_cycles = share[RESOURCE_LINE_CYCLES];
    budget->vram_bytes = share[RESOURCE_VRAM];
    budget->file_bytes = share[RESOURCE_SIZE];
    budget->upload_bytes = share[RESOURCE_UPLOAD];
    budget->decode_percent = resource_steps(RESOURCE_DECODE, share[RESOURCE_DECODE]);
    return budget;
}

static bool add_group(PageJob *job, const Source *manifest) {
    Invocation *call = job->call;
    Arena *arena = call->arena;
    ShownGroup *shown = NEW(arena, ShownGroup);
    if (!group_show(call, manifest, shown)) return false;
    add_inputs(job, shown->inputs);
    Amounts *shares = NEW_ARRAY(arena, Amounts, shown->group->members.count);
    Usage *usages = NEW_ARRAY(arena, Usage, shown->group->members.count);
    for (int i = 0; i < shown->group->members.count; i++) {
        int index = shown->group->members.items[i].asset;
        const Asset *asset = &shown->batch.assets.items[index];
        const AssetResult *result = &shown->results[index];
        const LineupFile *file = &shown->lineup.files.items[i];
        PageSource member = {asset->name,
                             file->spr,
                             file->playback,
                             pose_member(job, asset, result),
                             member_budget(arena, &result->cost),
                             treatments_load(arena, result->treatments)};
        if (!member.scene || !page_add(arena, &job->page, &member, call->report)) return false;
        usages[i] = result->cost.usage;
        shares[i] = result->cost.share;
        for (int j = 0; j < result->messages.count; j++)
            *PUSH(arena, &job->page.messages) = result->messages.items[j];
    }
    job->page.title = shown->lineup.name;
    job->page.group = (PageGroup){shown->group,
                                  &shown->lineup,
                                  shown->ensemble,
                                  usages,
                                  shown->group->is_divided ? shares : NULL,
                                  batch_group_usage(arena, shown->group, shown->results)};
    return true;
}

bool run_page(Invocation *call) {
    const ViewOptions *view = &call->settings.view;
    PageJob job = {.call = call,
                   .page = {.view = view,
                            .revision = call->revision,
                            .threads = call->settings.options.threads}};
    if (view->limbs)
        return report_error(call->report, S2S_KIND_USAGE, NULL, "--limbs needs a folder: -o DIR/");
    Source first;
    if (!source_read(call, call->operands.items[0], &first)) return false;
    bool is_group = call->operands.count == 1 && manifest_recognise(call->arena, first.contents);
    if (!(is_group ? add_group(&job, &first) : add_files(&job, first))) return false;
    add_inputs(&job, call->operands);
    if (view->background.picture) *PUSH(call->arena, &job.inputs) = view->background.picture;
    for (size_t i = 0; i < s2s_report_count(call->report); i++)
        *PUSH(call->arena, &job.page.messages) = *s2s_report_message(call->report, i);
    return source_deliver(call, page_encode(call->arena, &job.page), &job.inputs);
}
