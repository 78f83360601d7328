#include "batch/summary.h"

#include "base/text.h"
#include "exporters/json/json.h"
#include "job/figures.h"

enum { SCALE_PLACES = 4 };

typedef struct {
    const char *key, *name;
    int used, limit;
} Total;

enum { TOTAL_VRAM, TOTAL_OBJS, TOTAL_MATRICES, TOTAL_CYCLES, TOTAL_COUNT };

typedef struct {
    Total of[TOTAL_COUNT];
} Totals;

int summary_count(const Batch *batch, const AssetResult *results, Outcome outcome) {
    int count = 0;
    for (int i = 0; i < batch->assets.count; i++) count += results[i].outcome == outcome;
    return count;
}

const char *summary_outcome_name(Outcome outcome) {
    static const char *const names[] = {"pending", "built", "unchanged", "failed"};
    return names[outcome];
}

static Totals add_up(const Batch *batch, const AssetResult *results, int group) {
    Totals totals = {{{"vram_bytes", "bytes of VRAM", 0, 0},
                      {"objs", "OBJs", 0, CONSOLE_OBJS},
                      {"matrices", "matrices", 0, CONSOLE_MATRICES},
                      {"line_cycles", "cycles on a shared scanline", 0, CONSOLE_LINE_CYCLES}}};
    Total *vram = &totals.of[TOTAL_VRAM];
    for (int i = 0; i < batch->assets.count; i++) {
        const AssetCost *cost = &results[i].cost;
        int copies = batch->assets.items[i].copies;
        if (batch->assets.items[i].group != group || results[i].outcome == OUTCOME_FAILED) continue;
        /* Copies share resident tiles, but each streams into a slot of its own. */
        vram->used += cost->vram_bytes * (cost->streamed ? copies : 1);
        vram->limit = max_int(vram->limit, figures_addressable_vram(cost->boundary));
        totals.of[TOTAL_OBJS].used += cost->objs * copies;
        totals.of[TOTAL_MATRICES].used += cost->matrices * copies;
        totals.of[TOTAL_CYCLES].used += cost->line_cycles * copies;
    }
    return totals;
}

void summary_warn(Arena *arena, const Batch *batch, const AssetResult *results, Report *report) {
    for (int group = 0; group < batch->groups.count; group++) {
        Totals totals = add_up(batch, results, group);
        Buffer excess = {.arena = arena};
        for (const Total *total = totals.of; total < totals.of + TOTAL_COUNT; total++)
            if (total->used > total->limit)
                buffer_printf(&excess, "%s%d %s of %d", excess.size ? ", " : "", total->used,
                              total->name, total->limit);
        if (excess.size && !batch->groups.items[group].implied)
            report_warning(report, &(Place){.file = batch->manifest},
                           "group \"%s\" can need more than the console has: %s; raise its "
                           "\"characters\", or lower its \"vram\"",
                           batch->groups.items[group].name, buffer_text(&excess));
    }
}

/* The table has two columns for scores if any asset has one. */
static bool has_scores(const Batch *batch) {
    for (int i = 0; i < batch->assets.count; i++)
        if (batch->assets.items[i].settings.options.score) return true;
    return false;
}

static void write_score_cells(Buffer *out, bool scores, const char *db, const char *worst) {
    if (scores) buffer_printf(out, " %5s %5s", db, worst);
}

static void write_asset(Buffer *out, const Asset *asset, const AssetResult *result, bool scores) {
    const AssetCost *cost = &result->cost;
    if (result->outcome == OUTCOME_FAILED) {
        buffer_printf(out, "%-9s %7s %8s %5s %8s %8s %8s", "FAILED", "-", "-", "-", "-", "-", "-");
        write_score_cells(out, scores, "-", "-");
        buffer_printf(out, "  %s\n", asset->name);
        return;
    }
    buffer_printf(out, "%-9s %7s %8d %5d %8d %8d %8d", summary_outcome_name(result->outcome),
                  text_from_number(cost->scale, SCALE_PLACES).text, cost->vram_bytes, cost->objs,
                  cost->matrices, cost->line_cycles, cost->file_bytes);
    write_score_cells(out, scores, cost->scored ? scores_db_text(out->arena, cost->score.db) : "-",
                      cost->scored ? scores_db_text(out->arena, cost->score.worst_db) : "-");
    buffer_printf(out, "  %s%s", asset->name, cost->streamed ? " (streamed)" : "");
    if (asset->copies > 1) buffer_printf(out, " x%d", asset->copies);
    buffer_puts(out, "\n");
}

static Names keys_over(Arena *arena, const Totals *totals) {
    Names over = {0};
    for (int i = 0; i < TOTAL_COUNT; i++)
        if (totals->of[i].used > totals->of[i].limit) *PUSH(arena, &over) = totals->of[i].key;
    return over;
}

static void write_totals(Buffer *out, const Group *group, const Totals *totals, bool scores) {
    const Total *of = totals->of;
    buffer_printf(out, "%-17s %8d %5d %8d %8d %8s", "total", of[TOTAL_VRAM].used,
                  of[TOTAL_OBJS].used, of[TOTAL_MATRICES].used, of[TOTAL_CYCLES].used, "");
    write_score_cells(out, scores, "", "");
    buffer_printf(out, "  %s%s%s\n", group->name,
                  group->settings.shared_palette ? " (one palette)" : "",
                  keys_over(out->arena, totals).count ? ": too much to show at once" : "");
}

void summary_text(Buffer *out, const Batch *batch, const AssetResult *results) {
    bool scores = has_scores(batch);
    buffer_printf(out, "%-9s %7s %8s %5s %8s %8s %8s", "", "scale", "VRAM", "OBJs", "matrices",
                  "scanline", "bytes");
    write_score_cells(out, scores, "dB", "worst");
    buffer_puts(out, "  asset\n");
    for (int turn = 0; turn <= batch->groups.count; turn++) {
        int group = turn < batch->groups.count ? turn : NO_GROUP;
        for (int i = 0; i < batch->assets.count; i++)
            if (batch->assets.items[i].group == group)
                write_asset(out, &batch->assets.items[i], &results[i], scores);
        if (group == NO_GROUP) break;
        Totals totals = add_up(batch, results, group);
        write_totals(out, &batch->groups.items[group], &totals, scores);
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

static void json_asset(Json *json, const Batch *batch, const Asset *asset,
                       const AssetResult *result) {
    const AssetCost *cost = &result->cost;
    json_begin_object(json, NULL);
    json_string(json, "name", asset->name);
    json_string(json, "project", asset->project);
    json_string(json, "output", asset->settings.outputs.main);
    json_string(json, "group",
                asset->group == NO_GROUP ? NULL : batch->groups.items[asset->group].name);
    json_int(json, "count", asset->copies);
    json_string(json, "status", summary_outcome_name(result->outcome));
    if (result->outcome != OUTCOME_FAILED) {
        json_number(json, "scale", cost->scale);
        json_bool(json, "streamed", cost->streamed);
        json_int(json, "vram_bytes", cost->vram_bytes);
        json_int(json, "file_bytes", cost->file_bytes);
        json_int(json, "objs", cost->objs);
        json_int(json, "matrices", cost->matrices);
        json_int(json, "line_cycles", cost->line_cycles);
        if (cost->scored) scores_brief_json(json, &cost->score);
    }
    json_messages(json, "errors", result, S2S_ERROR);
    json_messages(json, "warnings", result, S2S_WARNING);
    json_end(json);
}

static void json_group(Json *json, const Group *group, const Totals *totals) {
    Names over = keys_over(json->out->arena, totals);
    json_begin_object(json, NULL);
    json_string(json, "name", group->name);
    json_bool(json, "shared_palette", group->settings.shared_palette);
    for (int i = 0; i < TOTAL_COUNT; i++) json_int(json, totals->of[i].key, totals->of[i].used);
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
    for (int group = 0; group < batch->groups.count; group++) {
        Totals totals = add_up(batch, results, group);
        json_group(&json, &batch->groups.items[group], &totals);
    }
    json_end(&json);
    json_end(&json);
}
