#include "batch/summary.h"

#include "base/text.h"
#include "exporters/json/json.h"

enum { SCALE_PLACES = 4 };

typedef struct {
    const char *title;
    Resource resource;
    int width;
} Column;

static const Column columns[] = {
    {"VRAM", RESOURCE_VRAM, 7},         {"OBJs", RESOURCE_OBJS, 4},
    {"matrices", RESOURCE_MATRICES, 8}, {"scanline", RESOURCE_LINE_CYCLES, 8},
    {"upload", RESOURCE_UPLOAD, 6},     {"decode%", RESOURCE_DECODE, 7},
    {"colours", RESOURCE_COLORS, 7},    {"bytes", RESOURCE_SIZE, 8}};

typedef struct {
    Buffer *out;
    bool has_scores; /* two more columns */
} Sheet;

int summary_count(const Batch *batch, const AssetResult *results, Outcome outcome) {
    int count = 0;
    for (int i = 0; i < batch->assets.count; i++) count += results[i].outcome == outcome;
    return count;
}

const char *summary_outcome_name(Outcome outcome) {
    static const char *const names[] = {"pending", "built", "unchanged", "failed"};
    return names[outcome];
}

static bool is_over(const GroupUsage *usage, Resource resource) {
    return usage->used.of[resource] > usage->limit.of[resource];
}

static Names figures_over(Arena *arena, const GroupUsage *usage) {
    Names over = {0};
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (is_over(usage, resource)) *PUSH(arena, &over) = resource_table[resource].figure;
    return over;
}

void summary_warn(Arena *arena, const Batch *batch, const AssetResult *results, Report *report) {
    for (const Group *group = batch->groups.items; group < LIST_END(batch->groups); group++) {
        GroupUsage usage = batch_group_usage(arena, group, results);
        Buffer excess = {.arena = arena};
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            if (is_over(&usage, resource))
                buffer_printf(&excess, "%s%s (%d of %d%s)", excess.size ? ", " : "",
                              resource_table[resource].name,
                              resource_steps(resource, usage.used.of[resource]),
                              resource_steps(resource, usage.limit.of[resource]),
                              resource_table[resource].unit);
        if (excess.size && !group->implied)
            report_warning(report, &(Place){.file = batch->manifest},
                           "group \"%s\" can need more than the console has: %s; give the group "
                           "\"total\": {} to have the console divided among its members",
                           group->name, buffer_text(&excess));
    }
}

static void write_score_cells(const Sheet *sheet, const char *db, const char *worst) {
    if (sheet->has_scores) buffer_printf(sheet->out, " %5s %5s", db, worst);
}

/* With no amounts, dashes. */
static void write_cells(const Sheet *sheet, const char *label, const char *scale,
                        const Amounts *amounts) {
    buffer_printf(sheet->out, "%-9s %7s", label, scale);
    for (const Column *column = columns; column < columns + COUNT_OF(columns); column++) {
        int amount = amounts ? amounts->of[column->resource] : 0;
        if (column->resource == RESOURCE_DECODE) amount = resource_steps(RESOURCE_DECODE, amount);
        if (amounts)
            buffer_printf(sheet->out, " %*d", column->width, amount);
        else
            buffer_printf(sheet->out, " %*s", column->width, "-");
    }
}

static void write_asset(const Sheet *sheet, const Asset *asset, const AssetResult *result) {
    const AssetCost *cost = &result->cost;
    Arena *arena = sheet->out->arena;
    bool failed = result->outcome == OUTCOME_FAILED, scored = !failed && cost->scored;
    if (failed)
        write_cells(sheet, "FAILED", "-", NULL);
    else
        write_cells(sheet, summary_outcome_name(result->outcome),
                    text_from_number(cost->scale, SCALE_PLACES).text, &cost->usage.amounts);
    write_score_cells(sheet, scored ? scores_db_text(arena, cost->score.db) : "-",
                      scored ? scores_db_text(arena, cost->score.worst_db) : "-");
    buffer_printf(sheet->out, "  %s", asset->name);
    Names traits = {0};
    if (!failed && cost->usage.bpp == 4) *PUSH(arena, &traits) = "4bpp";
    if (!failed && cost->usage.streamed)
        *PUSH(arena, &traits) = cost->usage.compressed ? "compressed" : "streamed";
    for (int i = 0; i < traits.count; i++)
        buffer_printf(sheet->out, "%s%s%s", i ? ", " : " (", traits.items[i],
                      i == traits.count - 1 ? ")" : "");
}

static void end_row(const Sheet *sheet, int copies, const Pool *pool) {
    if (copies > 1) buffer_printf(sheet->out, " x%d", copies);
    if (pool) buffer_printf(sheet->out, " in %s (any %d)", pool->name, pool->size);
    buffer_puts(sheet->out, "\n");
}

static void write_totals(const Sheet *sheet, const Group *group, const GroupUsage *usage) {
    Buffer *out = sheet->out;
    int slots = usage->used.of[RESOURCE_EXT_SLOTS];
    write_cells(sheet, "total", "", &usage->used);
    write_score_cells(sheet, "", "");
    buffer_printf(out, "  %s%s", group->name,
                  group->settings.shared_palette ? " (one palette)" : "");
    if (slots) buffer_printf(out, " (%d extended palette%s)", slots, slots == 1 ? "" : "s");
    buffer_puts(out, figures_over(out->arena, usage).count ? ": too much to show at once\n" : "\n");
    if (!group->is_divided) return;
    write_cells(sheet, "allowed", "", &usage->limit);
    buffer_puts(out, "\n");
}

static void write_group(const Sheet *sheet, const Batch *batch, const AssetResult *results,
                        const Group *group) {
    for (const Member *member = group->members.items; member < LIST_END(group->members); member++) {
        write_asset(sheet, &batch->assets.items[member->asset], &results[member->asset]);
        end_row(sheet, member->copies,
                member->pool == NO_POOL ? NULL : &group->pools.items[member->pool]);
    }
    GroupUsage usage = batch_group_usage(sheet->out->arena, group, results);
    write_totals(sheet, group, &usage);
}

void summary_text(Buffer *out, const Batch *batch, const AssetResult *results) {
    Sheet sheet = {out, false};
    for (int i = 0; i < batch->assets.count; i++)
        sheet.has_scores |= batch->assets.items[i].settings.options.score;
    buffer_printf(out, "%-9s %7s", "", "scale");
    for (int i = 0; i < COUNT_OF(columns); i++)
        buffer_printf(out, " %*s", columns[i].width, columns[i].title);
    write_score_cells(&sheet, "dB", "worst");
    buffer_puts(out, "  asset\n");
    for (int i = 0; i < batch->groups.count; i++)
        write_group(&sheet, batch, results, &batch->groups.items[i]);
    for (int i = 0; i < batch->assets.count; i++) {
        if (batch->assets.items[i].groups.count) continue;
        write_asset(&sheet, &batch->assets.items[i], &results[i]);
        end_row(&sheet, batch->assets.items[i].copies, NULL);
    }
    buffer_printf(out, "%d built, %d unchanged, %d failed\n",
                  summary_count(batch, results, OUTCOME_BUILT),
                  summary_count(batch, results, OUTCOME_UNCHANGED),
                  summary_count(batch, results, OUTCOME_FAILED));
}

static void json_messages(Json *json, const char *key, const AssetResult *result,
                          s2s_severity severity) {
    json_begin_array(json, key);
    for (int i = 0; i < result->messages.count; i++)
        if (result->messages.items[i].severity == severity)
            json_string(json, NULL, result->messages.items[i].text);
    json_end(json);
}

static void json_amounts(Json *json, const Amounts *amounts, int count) {
    for (int i = 0; i < count; i++) json_int(json, resource_table[i].figure, amounts->of[i]);
}

static void json_limits(Json *json, const char *key, const Amounts *amounts, int count) {
    json_begin_inline_object(json, key);
    json_amounts(json, amounts, count);
    json_end(json);
}

static void json_asset(Json *json, const Batch *batch, const Asset *asset,
                       const AssetResult *result) {
    const AssetCost *cost = &result->cost;
    Names groups = {0};
    for (int i = 0; i < asset->groups.count; i++)
        *PUSH(json->out->arena, &groups) = batch->groups.items[asset->groups.items[i]].name;
    json_begin_object(json, NULL);
    json_string(json, "name", asset->name);
    json_string(json, "project", asset->project);
    json_string(json, "output", asset->settings.outputs.main);
    json_string(json, "group", groups.count ? groups.items[0] : NULL);
    json_names(json, "groups", &groups);
    json_int(json, "count", asset->copies);
    json_string(json, "status", summary_outcome_name(result->outcome));
    if (result->outcome != OUTCOME_FAILED) {
        json_number(json, "scale", cost->scale);
        json_int(json, "bpp", cost->usage.bpp);
        json_bool(json, "streamed", cost->usage.streamed);
        json_bool(json, "compressed", cost->usage.compressed);
        json_amounts(json, &cost->usage.amounts, TOTAL_KEYS);
        if (cost->has_share) json_limits(json, "share", &cost->share, TOTAL_KEYS);
        if (cost->scored) scores_brief_json(json, &cost->score);
    }
    json_messages(json, "errors", result, S2S_ERROR);
    json_messages(json, "warnings", result, S2S_WARNING);
    json_end(json);
}

static void json_group(Json *json, const Group *group, const AssetResult *results) {
    GroupUsage usage = batch_group_usage(json->out->arena, group, results);
    Names over = figures_over(json->out->arena, &usage);
    json_begin_object(json, NULL);
    json_string(json, "name", group->name);
    json_bool(json, "shared_palette", group->settings.shared_palette);
    json_bool(json, "divided", group->is_divided);
    json_amounts(json, &usage.used, RESOURCE_COUNT);
    json_limits(json, "limits", &usage.limit, RESOURCE_COUNT);
    json_names(json, "over", &over);
    json_end(json);
}

void summary_json(Buffer *out, const Batch *batch, const AssetResult *results) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    for (Outcome outcome = OUTCOME_BUILT; outcome <= OUTCOME_FAILED; outcome++)
        json_int(&json, summary_outcome_name(outcome), summary_count(batch, results, outcome));
    json_begin_array(&json, "assets");
    for (int i = 0; i < batch->assets.count; i++)
        json_asset(&json, batch, &batch->assets.items[i], &results[i]);
    json_end(&json);
    json_begin_array(&json, "groups");
    for (int i = 0; i < batch->groups.count; i++)
        json_group(&json, &batch->groups.items[i], results);
    json_end(&json);
    json_end(&json);
}
