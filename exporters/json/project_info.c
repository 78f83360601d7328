#include "exporters/json/project_info.h"

#include "base/text.h"
#include "exporters/json/json.h"
#include "scene/survey.h"

enum { LINE_WIDTH = 100, LABEL_WIDTH = 16, WIDEST_NAME = 40 };

static const char *const roster_keys[ROSTER_COUNT] = {
    "maps", "limbs", "bones", "boxes", "points", "sub_entities", "events", "sounds", "tags"};
static const char *const type_names[] = {
    [VARIABLE_INT] = "int", [VARIABLE_FLOAT] = "float", [VARIABLE_STRING] = "string"};

typedef void Printer(Buffer *out, const Project *project, const Survey *survey);

static void print_names(Buffer *out, const char *label, const Names *names) {
    if (!names->count) return;
    buffer_printf(out, "  %-*s", LABEL_WIDTH - 2, label);
    size_t column = LABEL_WIDTH;
    for (int i = 0; i < names->count; i++) {
        size_t width = strlen(names->items[i]) + strlen(", ");
        if (i && column + width > LINE_WIDTH) {
            buffer_printf(out, ",\n%*s", LABEL_WIDTH, "");
            column = LABEL_WIDTH;
        } else if (i) {
            buffer_puts(out, ", ");
        }
        buffer_puts(out, names->items[i]);
        column += width;
    }
    buffer_puts(out, "\n");
}

static void print_animations(Buffer *out, const Entity *entity) {
    if (!entity->animations.count) {
        buffer_puts(out, "  no animations\n");
        return;
    }
    int width = (int)strlen("animation");
    for (int i = 0; i < entity->animations.count; i++)
        width = max_int(width, (int)strnlen(entity->animations.items[i].name, WIDEST_NAME));
    buffer_printf(out, "  %3s  %-*s %7s %6s %6s  %s\n", "#", width, "animation", "ms", "ticks",
                  "limbs", "plays");
    for (int i = 0; i < entity->animations.count; i++) {
        const Animation *animation = &entity->animations.items[i];
        buffer_printf(out, "  %3d  %-*s %7s %6d %6d  %s\n", i, width, animation->name,
                      text_from_number(animation->length, 0).text, clip_of(animation).tick_count,
                      animation->most_limbs, animation->looping ? "loop" : "once");
    }
}

static void print_entity(Buffer *out, const Project *project, const EntitySurvey *survey) {
    const Entity *entity = survey->entity;
    buffer_printf(out, "\nentity %d \"%s\"", (int)(entity - project->entities.items), entity->name);
    if (survey->has_size)
        buffer_printf(out, ": first pose %sx%s px, which converts at --scale %s",
                      scene_length_text(survey->size.width).text,
                      scene_length_text(survey->size.height).text,
                      text_from_number(survey->size.scale, SCALE_PLACES).text);
    buffer_puts(out, "\n");
    print_animations(out, entity);
    for (int i = 0; i < ROSTER_COUNT; i++)
        print_names(out, i == ROSTER_SUB_ENTITIES ? "sub-entities" : roster_keys[i],
                    &survey->rosters[i]);
    Names variables = {0};
    for (int i = 0; i < entity->variables.count; i++)
        *PUSH(out->arena, &variables) =
            arena_printf(out->arena, "%s (%s)", entity->variables.items[i].name,
                         type_names[entity->variables.items[i].type]);
    print_names(out, "variables", &variables);
}

static void print_faults(Buffer *out, const Survey *survey, bool drawn, const char *heading) {
    for (int i = 0; i < survey->images.count; i++) {
        const ImageSurvey *image = &survey->images.items[i];
        if (!image->fault || image->drawn != drawn) continue;
        buffer_printf(out, "%s  %s: %s\n", heading, image->name, image->fault);
        heading = "";
    }
}

static void print_text(Buffer *out, const Project *project, const Survey *survey) {
    buffer_printf(out, "%s: %s project (%s", project->path, project->editor, project->format);
    if (project->generator) buffer_printf(out, ", version %s", project->generator);
    buffer_printf(out, "), %d %s, %d %s%s\n", project->entities.count,
                  project->entities.count == 1 ? "entity" : "entities", survey->images.count,
                  survey->images.count == 1 ? "image" : "images",
                  project->pixel_art ? ", pixel art" : "");
    print_names(out, "atlases", &project->atlases);
    for (int i = 0; i < survey->entities.count; i++)
        print_entity(out, project, &survey->entities.items[i]);
    print_faults(out, survey, true, "\nimages that are drawn and cannot be read:\n");
    print_faults(out, survey, false,
                 "\nimages that cannot be read, which matters only if a map shows them:\n");
}

static void write_animation(Json *json, const Animation *animation) {
    json_begin_inline_object(json, NULL);
    json_string(json, "name", animation->name);
    json_number(json, "length", animation->length);
    json_int(json, "ticks", clip_of(animation).tick_count);
    json_bool(json, "looping", animation->looping);
    json_int(json, "limbs", animation->most_limbs);
    json_end(json);
}

static void write_variable(Json *json, const Variable *variable) {
    json_begin_inline_object(json, NULL);
    json_string(json, "name", variable->name);
    json_string(json, "type", type_names[variable->type]);
    if (variable->type == VARIABLE_STRING)
        json_string(json, "default", variable->initial.text);
    else
        json_number(json, "default", variable->initial.number);
    json_end(json);
}

static void write_entity(Json *json, const EntitySurvey *survey) {
    json_begin_object(json, NULL);
    json_string(json, "name", survey->entity->name);
    json_number(json, "width", survey->has_size ? survey->size.width : NAN);
    json_number(json, "height", survey->has_size ? survey->size.height : NAN);
    json_number(json, "scale", survey->has_size ? survey->size.scale : NAN);
    json_begin_array(json, "animations");
    for (int i = 0; i < survey->entity->animations.count; i++)
        write_animation(json, &survey->entity->animations.items[i]);
    json_end(json);
    for (int i = 0; i < ROSTER_COUNT; i++) json_names(json, roster_keys[i], &survey->rosters[i]);
    json_begin_array(json, "variables");
    for (int i = 0; i < survey->entity->variables.count; i++)
        write_variable(json, &survey->entity->variables.items[i]);
    json_end(json);
    json_end(json);
}

static void write_image(Json *json, const ImageSurvey *image) {
    json_begin_inline_object(json, NULL);
    json_string(json, "name", image->name);
    json_number(json, "width", image->fault ? NAN : image->width);
    json_number(json, "height", image->fault ? NAN : image->height);
    json_bool(json, "drawn", image->drawn);
    json_string(json, "fault", image->fault);
    json_end(json);
}

static void print_json(Buffer *out, const Project *project, const Survey *survey) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_string(&json, "project", project->path);
    json_string(&json, "format", project->format);
    json_string(&json, "generator_version", project->generator);
    json_bool(&json, "pixel_art", project->pixel_art);
    json_names(&json, "atlases", &project->atlases);
    json_begin_array(&json, "entities");
    for (int i = 0; i < survey->entities.count; i++)
        write_entity(&json, &survey->entities.items[i]);
    json_end(&json);
    Names missing = {0};
    json_begin_array(&json, "images");
    for (int i = 0; i < survey->images.count; i++) {
        write_image(&json, &survey->images.items[i]);
        if (survey->images.items[i].fault)
            *PUSH(out->arena, &missing) = survey->images.items[i].name;
    }
    json_end(&json);
    json_names(&json, "missing_images", &missing);
    json_end(&json);
}

static bool describe(Buffer *out, const Project *project, const Options *options, Printer *print,
                     Report *report) {
    Arena *scratch = arena_child(out->arena);
    Survey survey;
    bool ok = survey_project(scratch, project, options, &survey, report);
    if (ok) print(out, project, &survey);
    arena_destroy(scratch);
    return ok;
}

bool project_info_text(Buffer *out, const Project *project, const Options *options,
                       Report *report) {
    return describe(out, project, options, print_text, report);
}

bool project_info_json(Buffer *out, const Project *project, const Options *options,
                       Report *report) {
    return describe(out, project, options, print_json, report);
}
