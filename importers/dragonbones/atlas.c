#include "importers/dragonbones/atlas.h"

#include "importers/dragonbones/fields.h"
#include "importers/image/atlas.h"
#include "importers/image/png.h"
#include "importers/text/encoding.h"
#include "importers/text/json_text.h"

enum { MOST_PACKING_SCALE = 1000 };

typedef struct {
    Fields fields;
    TextureAtlas *atlas;
} AtlasReader;

static int read_pixels(Fields *fields, const cJSON *json, const char *name, int least) {
    int pixels = field_int(fields, json, name, 0);
    if (pixels >= least && pixels <= IMAGE_MAX_SIDE) return pixels;
    fields_fail(fields, json, "\"%s\" must be from %d to %d", name, least, IMAGE_MAX_SIDE);
    return 0;
}

/* Rounding in a scaled export can leave the stored part a little over the edge of the whole. */
static void crop_to_whole(SheetFrame *frame) {
    Rect stored =
        rect_moved((Rect){0, 0, frame->width, frame->height}, frame->trim_x, frame->trim_y);
    Rect kept = rect_intersection(stored, (Rect){0, 0, frame->full_width, frame->full_height});
    if (rect_is_empty(kept)) stored = kept = (Rect){0};
    frame->x += frame->rotated ? stored.bottom - kept.bottom : kept.left - stored.left;
    frame->y += frame->rotated ? kept.left - stored.left : kept.top - stored.top;
    frame->trim_x = kept.left;
    frame->trim_y = kept.top;
    frame->width = rect_width(kept);
    frame->height = rect_height(kept);
}

static SheetFrame read_frame(Fields *fields, const cJSON *json) {
    SheetFrame frame = {.rotated = field_flag(fields, json, "rotated", false)};
    frame.x = read_pixels(fields, json, "x", 0);
    frame.y = read_pixels(fields, json, "y", 0);
    frame.width = read_pixels(fields, json, frame.rotated ? "height" : "width", 0);
    frame.height = read_pixels(fields, json, frame.rotated ? "width" : "height", 0);
    frame.full_width = read_pixels(fields, json, "frameWidth", -1);
    frame.full_height = read_pixels(fields, json, "frameHeight", -1);
    if (frame.full_width <= 0 || frame.full_height <= 0) {
        frame.full_width = frame.full_height = 0;
        return frame;
    }
    frame.trim_x = -read_pixels(fields, json, "frameX", -IMAGE_MAX_SIDE);
    frame.trim_y = -read_pixels(fields, json, "frameY", -IMAGE_MAX_SIDE);
    crop_to_whole(&frame);
    return frame;
}

static void add_name(Table *table, const char *name, int position) {
    int *known = table_text_slot(table, name);
    if (*known == TABLE_ABSENT) *known = position;
}

static void read_sheet(Fields *fields, const cJSON *json, TextureAtlas *atlas) {
    const char *sheet = field_text(fields, json, "imagePath");
    double scale = field_number(fields, json, "scale", 1);
    if (scale < 1.0 / MOST_PACKING_SCALE || scale > MOST_PACKING_SCALE)
        fields_fail(fields, json, "its scale must be from 1/%d to %d", MOST_PACKING_SCALE,
                    MOST_PACKING_SCALE);
    EACH(entry, fields, json, "SubTexture") {
        const char *name = field_text(fields, entry, "name");
        if (!name) continue;
        add_name(&atlas->by_name, name, atlas->textures.count);
        add_name(&atlas->by_key, atlas_key(fields->scratch, name), atlas->textures.count);
        *PUSH(fields->arena, &atlas->textures) =
            (SubTexture){sheet, read_frame(fields, entry), 1 / scale};
    }
}

static void visit(void *context, const cJSON *root, const int *object_lines) {
    AtlasReader *reader = context;
    Fields *fields = &reader->fields;
    fields_index(fields, root, object_lines);
    if (!field(root, "SubTexture") && !field(root, "textureAtlas"))
        fields_fail(fields, root, "it has no \"SubTexture\" list, as DragonBones' atlases do");
    reader->atlas->name = field_text(fields, root, "name");
    read_sheet(fields, root, reader->atlas);
    EACH(sheet, fields, root, "textureAtlas") read_sheet(fields, sheet, reader->atlas);
}

const char *texture_atlas_parse(Arena *arena, Bytes contents, TextureAtlas *atlas) {
    *atlas = (TextureAtlas){.by_name = {.arena = arena}, .by_key = {.arena = arena}};
    if (is_png(contents)) return "it is the sheet; the atlas is the JSON file that goes with it";
    Arena *scratch = arena_child(arena);
    AtlasReader reader = {{.arena = arena, .scratch = scratch}, atlas};
    JsonFault fault;
    if (!json_text_visit(scratch, encoding_to_utf8(scratch, contents), visit, &reader, &fault))
        fields_fail_at(&reader.fields, fault.line, fault.kind, "%s", fault.cause);
    const Fields *fields = &reader.fields;
    const char *cause =
        fields->failed ? arena_printf(arena, "line %d: %s", fields->fault.line, fields->fault.cause)
                       : NULL;
    arena_destroy(scratch);
    return cause;
}

const SubTexture *texture_atlas_find(Arena *arena, const TextureAtlas *atlas, const char *name) {
    int found = table_find_text(&atlas->by_name, name);
    if (found < 0) found = table_find_text(&atlas->by_key, atlas_key(arena, name));
    return found < 0 ? NULL : &atlas->textures.items[found];
}
