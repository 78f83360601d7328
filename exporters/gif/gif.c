#include "exporters/gif/gif.h"

#include "base/maths.h"
#include "exporters/gif/colours.h"
#include "hardware/ds.h"

#include <gif_lib.h>
#include <string.h>

/* Times are in hundredths of a second. */
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 65535, LEARNING_FRAMES = 24 };

typedef struct {
    const GifSource *source;
    Arena *arena;
    Buffer out;
    GifFileType *file;
    Reducer *reducer; /* made for the first frame that needs it */
    bool started;
} Writer;

typedef struct {
    Arena *arena; /* holds the image */
    Image image;
    int start;
} Shown;

/* giflib is only given valid calls, so it can fail only for want of memory. */
static void require(int status) {
    if (status != GIF_OK) arena_exhausted();
}

static int take_bytes(GifFileType *file, const GifByteType *data, int size) {
    if (file->UserData) buffer_append(file->UserData, data, (size_t)size);
    return size;
}

static void write_start(GifFileType *file, Image image) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(file, true);
    require(EGifPutScreenDesc(file, image.width, image.height, 8, 0, NULL));
    require(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE));
    require(EGifPutExtensionBlock(file, sizeof application - 1, application));
    require(EGifPutExtensionBlock(file, sizeof loop_for_ever, loop_for_ever));
    require(EGifPutExtensionTrailer(file));
}

static Reducer *learn_colours(Arena *arena, const GifSource *source) {
    Reducer *reducer = reducer_create(arena);
    int step = (source->tick_count + LEARNING_FRAMES - 1) / LEARNING_FRAMES;
    for (int tick = 0; tick < source->tick_count; tick += step) {
        Arena *scratch = arena_child(arena);
        reducer_learn(reducer, source->draw(scratch, source->context, tick));
        arena_destroy(scratch);
    }
    return reducer;
}

static void write_control(GifFileType *file, const ColourTable *table, int delay) {
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_BACKGROUND,
                                    .DelayTime = min_int(delay, LONGEST_DELAY),
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    for (int i = 0; i < table->count; i++)
        if (!table->entries[i].a) control.TransparentColor = i;
    GifByteType block[4];
    size_t size = EGifGCBToExtension(&control, block);
    require(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, (int)size, block));
}

static void write_frame(Writer *writer, const Shown *shown, int end) {
    Image image = shown->image;
    uint8_t *indices = NEW_ARRAY(shown->arena, uint8_t, image.width * image.height);
    ColourTable table;
    if (!colours_index_exactly(shown->arena, image, &table, indices)) {
        if (!writer->reducer) writer->reducer = learn_colours(writer->arena, writer->source);
        reducer_index(writer->reducer, image, &table, indices);
    }
    GifColorType colours[GIF_COLOURS] = {0};
    for (int i = 0; i < table.count; i++)
        colours[i] = (GifColorType){table.entries[i].r, table.entries[i].g, table.entries[i].b};
    int bits = GifBitSize(table.count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colours};

    if (!writer->started) write_start(writer->file, image);
    writer->started = true;
    write_control(writer->file, &table, end - shown->start);
    require(EGifPutImageDesc(writer->file, 0, 0, image.width, image.height, false, &map));
    require(EGifPutLine(writer->file, indices, image.width * image.height));
}

static int time_of(int tick) {
    return (int)((tick * 100LL + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
}

static Shown draw_tick(const Writer *writer, int tick, int start) {
    Arena *arena = arena_child(writer->arena);
    return (Shown){arena, writer->source->draw(arena, writer->source->context, tick), start};
}

static bool same_picture(Image a, Image b) {
    return !memcmp(a.pixels, b.pixels, sizeof(Rgba) * (size_t)a.width * (size_t)a.height);
}

static void write_frames(void *context) {
    Writer *writer = context;
    int count = writer->source->tick_count, total = time_of(count);
    Shown shown = draw_tick(writer, 0, 0);
    for (int tick = 1; tick < count; tick++) {
        int start = max_int(time_of(tick), shown.start + SHORTEST_DELAY);
        bool over_by_then = start * (long long)TICKS_PER_SECOND >= (tick + 1) * 100LL;
        bool has_time = !over_by_then && start + SHORTEST_DELAY <= total;
        /* A one-shot must end on its last pose, so with no time left that replaces the one before.
         */
        if (!has_time && tick < count - 1) continue;
        Shown next = draw_tick(writer, tick, shown.start);
        if (has_time && !same_picture(next.image, shown.image)) {
            write_frame(writer, &shown, start);
            next.start = start;
        }
        arena_destroy(shown.arena);
        shown = next;
    }
    write_frame(writer, &shown, total);
}

Bytes encode_gif(Arena *arena, const GifSource *source) {
    Writer writer = {.source = source, .arena = arena_child(arena), .out = {.arena = arena}};
    int error = 0;
    writer.file = EGifOpen(&writer.out, take_bytes, &error);
    if (!writer.file) arena_exhausted();
    bool written = arena_guard(write_frames, &writer);
    writer.file->UserData = NULL; /* closing must not allocate, so its trailer is written here */
    EGifCloseFile(writer.file, &error);
    if (!written) arena_exhausted();
    buffer_u8(&writer.out, ';');
    arena_destroy(writer.arena);
    return buffer_bytes(&writer.out);
}
