#include "importers/image/atlas.h"

#include "base/maths.h"
#include "base/paths.h"
#include "base/text.h"
#include "importers/image/finder.h"
#include "importers/image/png.h"
#include "importers/text/encoding.h"
#include "importers/text/json_text.h"

enum { SEVERAL = -2 };

typedef struct {
    Arena *arena;
    Atlas *atlas;
    const char *fault;
    bool sound; /* whether the numbers read so far are */
} Parse;

const char *atlas_key(Arena *arena, const char *name) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".gif",
                                             ".bmp", ".psd", ".tga"};
    const char *folded = fold_name(arena, name), *dot = strrchr(folded, '.');
    for (int i = 0; dot && i < COUNT_OF(extensions); i++)
        if (!strcmp(dot, extensions[i])) return path_with_extension(arena, folded, "");
    return folded;
}

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

/* NaN for what is not a number. */
static double number_of(const cJSON *value) {
    double number;
    if (cJSON_IsNumber(value)) return value->valuedouble;
    const char *text = cJSON_GetStringValue(value);
    return text && text_to_number(text, strlen(text), &number) ? number : NAN;
}

static int pixels_of(Parse *parse, const cJSON *object, const char *name, bool required) {
    const cJSON *value = member(object, name);
    double number = value || required ? number_of(value) : 0;
    if (number >= 0 && number <= IMAGE_MAX_SIDE) return (int)lround(number);
    parse->sound = false;
    return 0;
}

static bool is_true(const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    return cJSON_IsTrue(value) || number_of(value) > 0 ||
           (text && (!strcmp(text, "true") || !strcmp(text, "True")));
}

static SheetFrame read_frame(Parse *parse, const cJSON *entry) {
    const cJSON *place = member(entry, "frame"), *trim = member(entry, "spriteSourceSize");
    const cJSON *full = member(entry, "sourceSize");
    return (SheetFrame){pixels_of(parse, place, "x", true), pixels_of(parse, place, "y", true),
                        pixels_of(parse, place, "w", true), pixels_of(parse, place, "h", true),
                        is_true(member(entry, "rotated")),  pixels_of(parse, trim, "x", false),
                        pixels_of(parse, trim, "y", false), pixels_of(parse, full, "w", false),
                        pixels_of(parse, full, "h", false)};
}

static void add_image(Parse *parse, const cJSON *entry, const char *sheet) {
    Atlas *atlas = parse->atlas;
    const char *name =
        entry->string ? entry->string : cJSON_GetStringValue(member(entry, "filename"));
    SheetFrame frame = read_frame(parse, entry);
    if (!name)
        parse->fault = "a frame has no filename";
    else if (!parse->sound)
        parse->fault =
            arena_printf(parse->arena, "frame \"%.200s\" needs an x, y, w and h, each from 0 to %d",
                         name, IMAGE_MAX_SIDE);
    if (parse->fault) return;
    const char *key = atlas_key(parse->arena, name);
    *table_text_slot(&atlas->by_key, key) = atlas->images.count;
    int *short_slot = table_text_slot(&atlas->by_last_part, path_name(key));
    *short_slot = *short_slot == TABLE_ABSENT ? atlas->images.count : SEVERAL;
    *PUSH(parse->arena, &atlas->images) = (AtlasImage){key, sheet, frame};
}

/* `about` is the object that names the sheet. */
static void add_sheet(Parse *parse, const cJSON *frames, const cJSON *about) {
    const char *sheet = cJSON_GetStringValue(member(about, "image"));
    if (sheet) sheet = arena_strndup(parse->arena, sheet, strnlen(sheet, PROJECT_MAX_NAME_BYTES));
    double scale = number_of(member(about, "scale"));
    if (scale > 0 && isfinite(scale)) parse->atlas->scale = scale;
    for (const cJSON *entry = frames ? frames->child : NULL; entry && !parse->fault;
         entry = entry->next)
        add_image(parse, entry, sheet);
}

static void visit(void *context, const cJSON *root, const int *object_lines) {
    (void)object_lines;
    Parse *parse = context;
    add_sheet(parse, member(root, "frames"), member(root, "meta"));
    const cJSON *sheets = member(root, "textures"); /* the form with several sheets */
    for (const cJSON *sheet = sheets ? sheets->child : NULL; sheet; sheet = sheet->next)
        add_sheet(parse, member(sheet, "frames"), sheet);
    if (!parse->fault && !parse->atlas->images.count) parse->fault = "it lists no frames";
}

const char *atlas_parse(Arena *arena, Bytes contents, Atlas *atlas) {
    *atlas = (Atlas){.by_key = {.arena = arena}, .by_last_part = {.arena = arena}, .scale = 1};
    if (is_png(contents)) return "it is the sheet; the atlas is the JSON file that goes with it";
    Arena *scratch = arena_child(arena);
    Parse parse = {arena, atlas, NULL, true};
    JsonFault fault;
    if (!json_text_visit(scratch, encoding_to_utf8(scratch, contents), visit, &parse, &fault))
        parse.fault = arena_printf(arena, "line %d: %s", fault.line, fault.cause);
    arena_destroy(scratch);
    return parse.fault;
}

const AtlasImage *atlas_find(const Atlas *atlas, const char *key) {
    int found = table_find_text(&atlas->by_key, key);
    return found < 0 ? NULL : &atlas->images.items[found];
}

static bool ends_with_parts(const char *whole, const char *ending) {
    size_t length = strlen(whole), tail = strlen(ending);
    return length > tail && whole[length - tail - 1] == '/' &&
           !strcmp(whole + length - tail, ending);
}

const AtlasImage *atlas_find_by_ending(const Atlas *atlas, const char *key) {
    int found = table_find_text(&atlas->by_last_part, path_name(key));
    if (found < 0) return NULL;
    const AtlasImage *image = &atlas->images.items[found];
    return ends_with_parts(key, image->key) || ends_with_parts(image->key, key) ? image : NULL;
}
