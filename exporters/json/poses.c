#include "exporters/json/poses.h"

#include "exporters/json/json.h"
#include "sample/pose_source.h"
#include "scene/images.h"

#include <stdlib.h>

typedef struct {
    bool is_probed, is_known;
    ImageLayout layout;
} ImageSize;

typedef struct {
    Json json;
    Arena *arena;
    Report *report;
    const Selection *selection;
    const PoseSource *poses;
    Sampler *sampler;
    Value *values; /* for each variable */
    /* Where limbs shear, they are described by their corners, which need the images' sizes. */
    Images *images;
    ImageSize *sizes; /* for each file */
} Writer;

static void begin_part(Writer *writer, const Placed *placed, const char *file) {
    Json *json = &writer->json;
    json_begin_inline_object(json, NULL);
    json_string(json, "name", writer->selection->cast->members.items[placed->member].name);
    if (file) json_string(json, "file", file);
    json_number(json, "x", placed->world.x);
    json_number(json, "y", placed->world.y);
    json_number(json, "angle", degrees_reduced(placed->world.angle));
}

static void write_scale_and_pivot(Json *json, const Placed *placed, Vector pivot) {
    json_number(json, "scale_x", placed->world.scale_x);
    json_number(json, "scale_y", placed->world.scale_y);
    json_number(json, "pivot_x", pivot.x);
    json_number(json, "pivot_y", pivot.y);
}

static const ImageSize *size_of(Writer *writer, int file) {
    ImageSize *size = &writer->sizes[file];
    if (size->is_probed) return size;
    const Project *project = writer->selection->project;
    const ProjectFile *listed = &project->files.items[file];
    const char *fault = images_probe(writer->images, file, &size->layout);
    Place place = {project->path, .line = listed->line};
    if (fault)
        report_warning(writer->report, &place,
                       "image \"%s\" cannot be read, so its corners are not known: %s",
                       listed->name, fault);
    size->is_probed = true;
    size->is_known = !fault;
    return size;
}

static void write_point(Json *json, Vector point) {
    json_begin_array(json, NULL);
    json_number(json, NULL, point.x);
    json_number(json, NULL, point.y);
    json_end(json);
}

/* Clockwise from the top left. */
static void write_corners(Json *json, const Placed *placed, Vector size) {
    static const Vector corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        write_point(json, placed_point(placed, (corners[i].x - placed->pivot.x) * size.x,
                                       (corners[i].y - placed->pivot.y) * size.y));
}

/* `image` is NULL for a box. */
static void write_points(Json *json, const Placed *placed, const ImageSize *image) {
    json_begin_array(json, "points");
    if (placed->mesh) {
        for (int i = 0; i < placed->mesh->vertex_count; i++) write_point(json, placed->vertices[i]);
    } else if (placed->outline) {
        const Vector *corners = placed->outline->corners;
        for (int i = 0; i < placed->outline->count; i++)
            write_point(json, placed_point(placed, corners[i].x, corners[i].y));
    } else if (!image) {
        write_corners(json, placed, placed->size);
    } else if (image->is_known) {
        const ImageLayout *layout = &image->layout;
        write_corners(
            json, placed,
            (Vector){layout->width * layout->pixel_size, layout->height * layout->pixel_size});
    }
    json_end(json);
}

static void write_limbs(Writer *writer) {
    json_begin_array(&writer->json, "limbs");
    for (int i = 0; i < writer->sampler->count; i++) {
        const Placed *placed = &writer->sampler->placed[i];
        int shown = selection_shown(writer->selection, placed->file);
        if (shown < 0) continue;
        const ImageSize *size = writer->images ? size_of(writer, shown) : NULL;
        if (size && size->layout.is_blank) continue;
        const ProjectFile *file = &writer->selection->project->files.items[shown];
        begin_part(writer, placed, file->name);
        write_scale_and_pivot(&writer->json, placed, pivot_or(placed->pivot, file->pivot));
        json_number(&writer->json, "alpha", placed->world.alpha);
        Tint tint = placed->world.tint;
        if (tint.r != 1 || tint.g != 1 || tint.b != 1) {
            json_number(&writer->json, "r", tint.r);
            json_number(&writer->json, "g", tint.g);
            json_number(&writer->json, "b", tint.b);
        }
        if (size) write_points(&writer->json, placed, size);
        json_end(&writer->json);
    }
    json_end(&writer->json);
}

static void write_markers(Writer *writer, const char *key, PartKind kind) {
    json_begin_array(&writer->json, key);
    for (int i = 0; i < writer->sampler->count; i++) {
        const Placed *placed = &writer->sampler->placed[i];
        if (!placed->is_object || placed->hidden || placed->kind != kind) continue;
        begin_part(writer, placed, NULL);
        if (kind == PART_BOX) {
            write_scale_and_pivot(&writer->json, placed, placed->pivot);
            json_number(&writer->json, "width", placed->size.x);
            json_number(&writer->json, "height", placed->size.y);
            if (writer->images) write_points(&writer->json, placed, NULL);
        }
        json_end(&writer->json);
    }
    json_end(&writer->json);
}

static void write_cues(Json *json, const Triggers *cues) {
    json_begin_inline_array(json, "events");
    for (int i = 0; i < cues->count; i++)
        if (!cues->items[i]->is_sound) json_string(json, NULL, cues->items[i]->name);
    json_end(json);
    json_begin_inline_array(json, "sounds");
    for (int i = 0; i < cues->count; i++) {
        if (!cues->items[i]->is_sound) continue;
        json_begin_object(json, NULL);
        json_string(json, "name", cues->items[i]->name);
        json_number(json, "volume", cues->items[i]->volume);
        json_number(json, "panning", cues->items[i]->panning);
        json_end(json);
    }
    json_end(json);
}

static int compare_tags(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* In the order of the project's tag list, and once each, whichever lines hold them. */
static void write_tags(Writer *writer) {
    int *tags = writer->sampler->tags.items, count = writer->sampler->tags.count;
    if (count) qsort(tags, count, sizeof *tags, compare_tags);
    json_begin_inline_array(&writer->json, "tags");
    for (int i = 0; i < count; i++)
        if (!i || tags[i] != tags[i - 1])
            json_string(&writer->json, NULL, writer->selection->project->tags.items[tags[i]]);
    json_end(&writer->json);
}

static void write_variables(Writer *writer) {
    const Entity *entity = writer->selection->entity;
    for (int i = 0; i < entity->variables.count; i++)
        writer->values[i] = entity->variables.items[i].initial;
    for (int i = 0; i < writer->sampler->values.count; i++) {
        const KeyedValue *keyed = &writer->sampler->values.items[i];
        writer->values[keyed->variable] = keyed->value;
    }
    json_begin_inline_object(&writer->json, "variables");
    for (int i = 0; i < entity->variables.count; i++) {
        const Variable *variable = &entity->variables.items[i];
        if (variable->type == VARIABLE_STRING)
            json_string(&writer->json, variable->name, writer->values[i].text);
        else
            json_number(&writer->json, variable->name, writer->values[i].number);
    }
    json_end(&writer->json);
}

static bool check_finite(const Writer *writer, const Clip *clip) {
    for (int i = 0; i < writer->sampler->count; i++) {
        const Placed *placed = &writer->sampler->placed[i];
        const Transform *at = &placed->world;
        if (isfinite(at->x + at->y + at->scale_x + at->scale_y + at->alpha)) continue;
        Place place = clip_place(writer->selection, clip, placed->line, NULL);
        return report_error(writer->report, S2S_KIND_LIMIT, &place,
                            "the scales of \"%s\" and its parents multiply past any number",
                            writer->selection->cast->members.items[placed->member].name);
    }
    return true;
}

static bool write_frame(Writer *writer, const Clip *clip, double time, const Triggers *cues) {
    writer->poses->sample_pose(writer->sampler, clip, time);
    writer->poses->sample_state(writer->sampler, clip, time);
    json_begin_object(&writer->json, NULL);
    json_number(&writer->json, "time", time);
    write_limbs(writer);
    write_markers(writer, "boxes", PART_BOX);
    write_markers(writer, "points", PART_POINT);
    write_cues(&writer->json, cues);
    write_tags(writer);
    write_variables(writer);
    json_end(&writer->json);
    return check_finite(writer, clip);
}

static double time_within(const Clip *clip, double time) {
    double length = clip->animation->length;
    if (clip->ending != ENDING_LOOP || length == 0) return fmin(fmax(time, 0), length);
    time = fmod(time, length);
    return time < 0 ? time + length : time;
}

static bool write_animation(Writer *writer, const Clip *clip, const double *time_ms) {
    const Triggers *cues = writer->poses->list_triggers(writer->sampler, clip, writer->report);
    if (!cues) return false;
    json_begin_object(&writer->json, NULL);
    json_string(&writer->json, "name", clip->animation->name);
    json_number(&writer->json, "length", clip->animation->length);
    json_bool(&writer->json, "looping", clip->ending == ENDING_LOOP);
    json_begin_array(&writer->json, "frames");
    bool ok = true;
    if (time_ms) {
        double time = time_within(clip, isfinite(*time_ms) ? *time_ms : 0);
        ok = write_frame(writer, clip, time, &cues[clip_tick_at(clip, time)]);
    }
    for (int tick = 0; !time_ms && ok && tick < clip->tick_count; tick++)
        ok = write_frame(writer, clip, clip_time(clip, tick), &cues[tick]);
    json_end(&writer->json);
    json_end(&writer->json);
    return ok;
}

static bool find_images(Writer *writer) {
    const Project *project = writer->selection->project;
    if (!project->limbs_shear) return true;
    writer->images = images_create(writer->arena, project, (Dependencies){0}, writer->report);
    writer->sizes = NEW_ARRAY(writer->arena, ImageSize, project->files.count);
    return writer->images != NULL;
}

static bool write_entity(Writer *writer, const double *time_ms) {
    const Selection *selection = writer->selection;
    writer->sampler = writer->poses->create_sampler(writer->arena, selection);
    writer->values = NEW_ARRAY(writer->arena, Value, selection->entity->variables.count);
    json_begin_object(&writer->json, NULL);
    json_string(&writer->json, "entity", selection->entity->name);
    json_begin_array(&writer->json, "animations");
    for (int i = 0; i < selection->chosen.count; i++)
        if (!write_animation(writer, selection->chosen.items[i], time_ms)) return false;
    json_end(&writer->json);
    json_end(&writer->json);
    writer->poses->warn(writer->sampler, writer->report);
    return true;
}

bool poses_json(Buffer *out, const Project *project, const Options *options, const double *time_ms,
                Report *report) {
    Arena *scratch = arena_child(out->arena);
    Writer writer = {
        .json = {.out = out}, .arena = scratch, .report = report, .poses = project->poses};
    writer.selection = selection_create(scratch, project, options, report);
    bool ok = writer.selection && selection_check_size(writer.selection, report) &&
              find_images(&writer) && write_entity(&writer, time_ms);
    arena_destroy(scratch);
    return ok;
}
