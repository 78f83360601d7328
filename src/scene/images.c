#include "scene/images.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/parallel.h"
#include "base/table.h"

#include <stdlib.h>

/* A PNG on disk: one image, or a sheet of them. */
typedef struct {
    const ImageLoader *loader;
    const char *path;
    Bytes contents;
    Image image;
    const char *fault;
    bool is_over_limit;
} Png;

typedef struct {
    ProjectImage shown;
    Png *png;
    ImageSource source;
    bool is_additive;
} Entry;

struct Images {
    Arena *arena;
    const Project *project;
    void *finder;
    Entry **by_file;
    LIST(Entry *) entries;
    LIST(Png *) pngs;
    LIST(Png) probed; /* measured, but not decoded */
    Table entry_index, png_index, probe_index;
    int entries_loaded, pngs_loaded;
    size_t bytes;
};

static const char missing[] = "it is missing";

Images *images_create(Arena *arena, const Project *project, Dependencies dependencies,
                      Report *report) {
    Images *images = NEW(arena, Images);
    *images = (Images){arena,
                       project,
                       project->images->create_finder(arena, project, dependencies, report),
                       NEW_ARRAY(arena, Entry *, project->files.count),
                       .entry_index = {.arena = arena},
                       .png_index = {.arena = arena},
                       .probe_index = {.arena = arena}};
    return images->finder ? images : NULL;
}

static Png *want_png(Images *images, const char *path) {
    int *slot = table_text_slot(&images->png_index, path);
    if (*slot == TABLE_ABSENT) {
        *slot = images->pngs.count;
        *PUSH(images->arena, &images->pngs) = NEW(images->arena, Png);
        *images->pngs.items[*slot] = (Png){images->project->images, .path = path};
    }
    return images->pngs.items[*slot];
}

static const char *source_key(Arena *arena, ImageSource source, int file, bool is_additive) {
    const SheetFrame *f = source.frame;
    if (!source.path) return arena_printf(arena, "missing %d", file);
    if (!f) return arena_printf(arena, "whole %d %s", is_additive, source.path);
    return arena_printf(arena, "%d %d %d %d %d %d %d %d %d %d %s", f->x, f->y, f->width, f->height,
                        f->rotated, f->trim_x, f->trim_y, f->full_width, f->full_height,
                        is_additive, source.path);
}

static ImageLayout layout_of(ImageSource source, Image image) {
    const SheetFrame *f = source.frame;
    Rect stored = f ? rect_moved((Rect){0, 0, f->width, f->height}, f->trim_x, f->trim_y)
                    : (Rect){0, 0, image.width, image.height};
    return (ImageLayout){image.width, image.height, stored,
                         source.pixel_size > 0 ? source.pixel_size : 1, source.is_blank};
}

static const char *fault_of_absence(ImageSource source) {
    return source.is_blank ? NULL : source.fault ? source.fault : missing;
}

const ProjectImage *images_want(Images *images, int file) {
    if (images->by_file[file]) return &images->by_file[file]->shown;
    ImageSource source = images->project->images->find(images->finder, file);
    bool is_additive = images->project->files.items[file].is_additive;
    int *slot =
        table_text_slot(&images->entry_index, source_key(images->arena, source, file, is_additive));
    if (*slot == TABLE_ABSENT) {
        Entry *entry = NEW(images->arena, Entry);
        *entry = (Entry){.source = source, .is_additive = is_additive};
        entry->shown.id = *slot = images->entries.count;
        entry->png = source.path ? want_png(images, source.path) : NULL;
        if (!source.path) entry->shown.fault = fault_of_absence(source);
        *PUSH(images->arena, &images->entries) = entry;
    }
    images->by_file[file] = images->entries.items[*slot];
    return &images->by_file[file]->shown;
}

static const char *charge(Images *images, size_t bytes) {
    images->bytes += bytes;
    if (images->bytes <= IMAGES_MAX_BYTES) return NULL;
    return arena_printf(images->arena, "the images pass the limit of %d MB in memory",
                        IMAGES_MAX_BYTES >> 20);
}

static size_t pixel_bytes(Image image) {
    return (size_t)image.width * (size_t)image.height * sizeof(Rgba);
}

static void open_png(Arena *arena, Arena *scratch, Png *png) {
    png->fault = file_try_read(scratch, png->path, IMAGE_MAX_FILE_BYTES, &png->contents);
    if (!png->fault)
        png->fault =
            png->loader->measure(scratch, png->contents, &png->image.width, &png->image.height);
    if (png->fault) png->fault = arena_strdup(arena, png->fault);
}

static void decode_one(void *context, int index, const Worker *worker) {
    Png *png = ((Png **)context)[index];
    if (!png->fault) png->fault = png->loader->decode(worker->arena, png->contents, &png->image);
}

static int compare_largest_first(const void *left, const void *right) {
    size_t a = (*(Png *const *)left)->contents.size, b = (*(Png *const *)right)->contents.size;
    return (a < b) - (a > b);
}

/* Every size is known before anything is decoded, so too much is refused at once. */
static void decode_pngs(Images *images, int threads) {
    int count = images->pngs.count - images->pngs_loaded;
    if (!count) return;
    Arena *scratch = arena_child(images->arena);
    Png **pngs =
        arena_copy(scratch, images->pngs.items + images->pngs_loaded, count, sizeof(Png *));
    const char *too_much = NULL;
    for (int i = 0; i < count && !too_much; i++) {
        open_png(images->arena, scratch, pngs[i]);
        too_much = charge(images, pngs[i]->contents.size + pixel_bytes(pngs[i]->image));
    }
    for (int i = 0; i < count && too_much; i++)
        *pngs[i] = (Png){.path = pngs[i]->path, .fault = too_much, .is_over_limit = true};
    qsort(pngs, count, sizeof(Png *), compare_largest_first);
    parallel_for(images->arena, parallel_threads(threads), count, decode_one, pngs);
    images->pngs_loaded += count;
    arena_destroy(scratch);
}

/* Gives `image` the frame's untrimmed size, or says what is wrong with the frame. */
static const char *measure_frame(Arena *arena, const SheetFrame *frame, const Png *sheet,
                                 Image *image) {
    long long across = frame->rotated ? frame->height : frame->width;
    long long down = frame->rotated ? frame->width : frame->height;
    if (frame->x < 0 || frame->y < 0 || across < 0 || down < 0 || frame->trim_x < 0 ||
        frame->trim_y < 0 || frame->x + across > sheet->image.width ||
        frame->y + down > sheet->image.height)
        return arena_printf(arena, "its frame lies outside the %dx%d sheet \"%s\"",
                            sheet->image.width, sheet->image.height, sheet->path);
    image->width = max_int(max_int(frame->full_width, frame->trim_x + frame->width), 1);
    image->height = max_int(max_int(frame->full_height, frame->trim_y + frame->height), 1);
    return check_image_size(arena, image->width, image->height);
}

static void cut_frame(const SheetFrame *frame, const Image *sheet, Image *image) {
    for (int y = 0; y < frame->height; y++) {
        Rgba *row = &image->pixels[(size_t)(frame->trim_y + y) * image->width + frame->trim_x];
        for (int x = 0; x < frame->width; x++) {
            int across = frame->rotated ? frame->height - 1 - y : x, down = frame->rotated ? x : y;
            row[x] = sheet->pixels[(size_t)(frame->y + down) * sheet->width + frame->x + across];
        }
    }
}

/* The size of the image that `frame`, which may be NULL, takes from an opened PNG; or its fault. */
static const char *measure_in(Arena *arena, const Png *png, const SheetFrame *frame, Image *image) {
    if (png->fault && frame) return arena_printf(arena, "sheet \"%s\": %s", png->path, png->fault);
    if (png->fault) return png->fault;
    if (frame) return measure_frame(arena, frame, png, image);
    *image = png->image;
    return NULL;
}

/* Added light leaves black unseen and shows the brightest colours most. Over black, this is exact.
 */
static void make_light_translucent(Image *image) {
    Rgba *end = image->pixels + (size_t)image->width * image->height;
    for (Rgba *pixel = image->pixels; pixel < end; pixel++) {
        int peak = max_int(max_int(pixel->r, pixel->g), pixel->b);
        *pixel = !peak ? (Rgba){0}
                       : (Rgba){(uint8_t)(pixel->r * 255 / peak), (uint8_t)(pixel->g * 255 / peak),
                                (uint8_t)(pixel->b * 255 / peak), (uint8_t)(pixel->a * peak / 255)};
    }
}

static void take_pixels(Images *images, Entry *entry) {
    ProjectImage *shown = &entry->shown;
    const SheetFrame *frame = entry->source.frame;
    shown->fault = measure_in(images->arena, entry->png, frame, &shown->image);
    shown->is_over_limit = entry->png->is_over_limit;
    if (shown->fault || (!frame && !entry->is_additive)) return;
    shown->fault = charge(images, pixel_bytes(shown->image));
    shown->is_over_limit = shown->fault != NULL;
    if (shown->fault) return;
    SheetFrame whole = {.width = shown->image.width, .height = shown->image.height};
    shown->image = image_create(images->arena, shown->image.width, shown->image.height);
    cut_frame(frame ? frame : &whole, &entry->png->image, &shown->image);
    if (entry->is_additive) make_light_translucent(&shown->image);
}

void images_load(Images *images, int threads) {
    decode_pngs(images, threads);
    for (int i = images->entries_loaded; i < images->entries.count; i++) {
        Entry *entry = images->entries.items[i];
        if (entry->png) take_pixels(images, entry);
        if (entry->source.is_blank) entry->shown.image = image_create(images->arena, 1, 1);
        entry->shown.layout = layout_of(entry->source, entry->shown.image);
    }
    images->entries_loaded = images->entries.count;
}

const ProjectImage *images_loaded(const Images *images, int file) {
    const Entry *entry = images->by_file[file];
    return entry && !entry->shown.fault && entry->shown.image.pixels ? &entry->shown : NULL;
}

const char *images_probe(Images *images, int file, ImageLayout *layout) {
    ImageSource source = images->project->images->find(images->finder, file);
    *layout = layout_of(source, (Image){0});
    if (!source.path) return fault_of_absence(source);
    int *slot = table_text_slot(&images->probe_index, source.path);
    if (*slot == TABLE_ABSENT) {
        *slot = images->probed.count;
        Arena *scratch = arena_child(images->arena);
        Png *png = PUSH(images->arena, &images->probed);
        *png = (Png){images->project->images, .path = source.path};
        open_png(images->arena, scratch, png);
        arena_destroy(scratch);
    }
    Image image = {0};
    const char *fault =
        measure_in(images->arena, &images->probed.items[*slot], source.frame, &image);
    *layout = layout_of(source, image);
    return fault;
}

bool images_check(Images *images, const bool *drawn, const Place *place, Report *report) {
    Buffer list = {.arena = images->arena};
    Place first = *place;
    int count = 0;
    for (int i = 0; i < images->project->files.count; i++) {
        const ProjectFile *file = &images->project->files.items[i];
        const ProjectImage *image = drawn[i] ? images_want(images, i) : NULL;
        if (!image || !image->fault) continue;
        if (image->is_over_limit)
            return report_error(report, S2S_KIND_LIMIT, place, "%s", image->fault);
        if (!count++) first.line = file->line;
        buffer_printf(&list, "\n  \"%s\" (line %d): %s", file->name, file->line, image->fault);
    }
    return !count ||
           report_error(report, S2S_KIND_INPUT, &first, "%d %s drawn but cannot be read:%s", count,
                        count == 1 ? "image is" : "images are", buffer_text(&list));
}
