/* The elements that describe a project: its files, entities, variables and character maps. */
#include "importers/spriter/elements.h"

#include "base/maths.h"

static void open_project(Reader *reader) {
    reader->rig->generator = get_text(reader, W_generator_version, NULL);
    reader->rig->pixel_art = get_bool(reader, W_pixel_mode, false);
}

static void open_atlas(Reader *reader) {
    *PUSH(reader->arena, &reader->rig->atlases) = get_text(reader, W_name, "");
}

static void open_tag_name(Reader *reader) {
    const char *name = get_name(reader, "tag", reader->rig->tags.count);
    *PUSH(reader->arena, &reader->rig->tags) = name;
}

static void open_folder(Reader *reader) {
    reader->folder_id = get_int(reader, W_id, reader->folders_read++);
    reader->folder_atlas = get_int(reader, W_atlas, RIG_NONE);
    reader->first_file = reader->rig->files.count;
}

static const SheetFrame *get_frame(Reader *reader) {
    if (!has(reader, W_aw) || !has(reader, W_ah)) return NULL;
    SheetFrame *frame = NEW(reader->arena, SheetFrame);
    frame->x = get_int(reader, W_ax, 0);
    frame->y = get_int(reader, W_ay, 0);
    frame->width = get_int(reader, W_aw, 0);
    frame->height = get_int(reader, W_ah, 0);
    frame->rotated = get_bool(reader, W_arot, false);
    frame->trim_x = get_int(reader, W_axoff, 0);
    frame->trim_y = get_int(reader, W_ayoff, 0);
    frame->full_width = (int)get_number(reader, W_width, 0);
    frame->full_height = (int)get_number(reader, W_height, 0);
    return frame;
}

static void open_file(Reader *reader) {
    static const char *const image[] = {"image"};
    int position = reader->rig->files.count - reader->first_file;
    RigFile *file = PUSH(reader->arena, &reader->rig->files);
    file->listed.name = get_text(reader, W_name, "");
    file->id = (FileId){reader->folder_id, get_int(reader, W_id, position)};
    file->listed.line = reader->line;
    file->listed.is_image = get_choice(reader, W_type, image, 1, 0, -1) == 0;
    file->listed.pivot.x = get_number(reader, W_pivot_x, 0);
    file->listed.pivot.y = get_number(reader, W_pivot_y, 1);
    file->frame = get_frame(reader);
    file->atlas = file->frame ? max_int(reader->folder_atlas, 0) : reader->folder_atlas;
}

static void open_entity(Reader *reader) {
    const char *name = get_name(reader, "entity", reader->rig->entities.count);
    reader->entity = PUSH(reader->arena, &reader->rig->entities);
    *reader->entity = (RigEntity){.name = name, .line = reader->line};
    if (reader->rig->entities.count > PROJECT_MAX_ENTITIES)
        reader_fail(reader, S2S_KIND_LIMIT,
                    arena_printf(reader->scratch,
                                 "the project has more than the limit of %d entities",
                                 PROJECT_MAX_ENTITIES));
}

static void close_entity(Reader *reader) {
    reader->entity = NULL;
}

static void open_shape(Reader *reader) {
    reader->shape = reader->entity->shapes.count;
    RigShape *shape = PUSH(reader->arena, &reader->entity->shapes);
    shape->name = get_name(reader, "object", reader->shape);
    shape->size.x = get_number(reader, W_w, 0);
    shape->size.y = get_number(reader, W_h, 0);
    shape->pivot.x = get_number(reader, W_pivot_x, 0);
    shape->pivot.y = get_number(reader, W_pivot_y, 1);
}

static void close_shape(Reader *reader) {
    reader->shape = RIG_NONE;
}

static void open_variables(Reader *reader) {
    reader->first_variable = reader->entity->variables.count;
}

static void open_variable(Reader *reader) {
    static const char *const types[] = {"int", "float", "string"};
    int position = reader->entity->variables.count - reader->first_variable;
    RigVariable *variable = PUSH(reader->arena, &reader->entity->variables);
    variable->defined.name = get_name(reader, "variable", position);
    if (reader->shape != RIG_NONE)
        variable->defined.name = arena_printf(
            reader->arena, "%s.%s", LAST(reader->entity->shapes)->name, variable->defined.name);
    variable->shape = reader->shape;
    variable->id = get_int(reader, W_id, position);
    variable->line = reader->line;
    variable->defined.type =
        get_choice(reader, W_type, types, COUNT_OF(types), VARIABLE_STRING, VARIABLE_STRING);
    variable->defined.initial.text = get_text(reader, W_default, "");
}

static void open_map(Reader *reader) {
    const char *name = get_name(reader, "map", reader->entity->maps.count);
    PUSH(reader->arena, &reader->entity->maps)->name = name;
}

static void open_swap(Reader *reader) {
    RigSwap *swap = PUSH(reader->arena, &LAST(reader->entity->maps)->swaps);
    swap->from_id = get_file_id(reader, W_folder, W_file);
    swap->to_id = get_file_id(reader, W_target_folder, W_target_file);
    swap->swap.line = reader->line;
}

const ElementRule project_rules[] = {
    {IN_DOCUMENT, W_spriter_data, IN_PROJECT, open_project, NULL},
    {IN_PROJECT, W_atlas, IN_ATLASES, NULL, NULL},
    {IN_ATLASES, W_i, IN_IGNORED, open_atlas, NULL},
    {IN_PROJECT, W_tag_list, IN_TAG_LIST, NULL, NULL},
    {IN_TAG_LIST, W_i, IN_IGNORED, open_tag_name, NULL},
    {IN_PROJECT, W_folder, IN_FOLDER, open_folder, NULL},
    {IN_FOLDER, W_file, IN_IGNORED, open_file, NULL},
    {IN_PROJECT, W_entity, IN_ENTITY, open_entity, close_entity},
    {IN_ENTITY, W_obj_info, IN_SHAPE, open_shape, close_shape},
    {IN_ENTITY, W_var_defs, IN_VARIABLES, open_variables, NULL},
    {IN_SHAPE, W_var_defs, IN_VARIABLES, open_variables, NULL},
    {IN_VARIABLES, W_i, IN_IGNORED, open_variable, NULL},
    {IN_ENTITY, W_character_map, IN_MAP, open_map, NULL},
    {IN_MAP, W_map, IN_IGNORED, open_swap, NULL},
    {.parent = IN_IGNORED},
};
