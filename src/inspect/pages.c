/* Pictures of the pages of a file that has no animation to play. */
#include "inspect/inspect.h"

#include "base/maths.h"
#include "format/graphics.h"
#include "hardware/ds.h"

enum {
    ROW_PIXELS = 128, /* of blocks side by side, not counting the gaps */
    LARGEST_BLOCK = LARGEST_OBJ_SIDE / TILE_SIDE,
    BLOCK_GAP = 1,
    PAGE_GAP = 8,
    SHEET_WIDTH = 1200,
    MOST_PIXELS = 16 << 20 /* in the pictures together, and again in the sheet */
};

typedef struct {
    Arena *arena;
    const SprGraphics *graphics;
    PagePictures *pictures;
    int64_t pixels;
} Painter;

/* Without a palette an index is drawn as that grey, and past its end as black. */
static Rgba colour_of(const Chunk *palette, uint8_t index) {
    if (!palette) return (Rgba){index, index, index, 255};
    return rgba_from_rgb555(index < palette->count ? load_u16(palette->items.data + 2 * index) : 0);
}

static void draw_block(Image image, int left, int top, const SprPage *page, int block,
                       const Chunk *palette) {
    int first = page_first_tile(page, block) * TILE_PIXELS, width = page->width * TILE_SIDE;
    for (int y = 0; y < page->height * TILE_SIDE; y++)
        for (int x = 0; x < width; x++) {
            size_t at = (size_t)first + (size_t)tiled_offset(width, x, y);
            uint8_t index = at < page->tiles->items.size ? page->tiles->items.data[at] : 0;
            if (index) image.pixels[(top + y) * image.width + left + x] = colour_of(palette, index);
        }
}

static void add_picture(Painter *painter, const SprPage *page, const Chunk *palette,
                        const char *name) {
    int across = page->width * TILE_SIDE + BLOCK_GAP;
    int down = page->height * TILE_SIDE + BLOCK_GAP;
    int columns = min_int(page->count, ROW_PIXELS / (across - BLOCK_GAP));
    int rows = (page->count + columns - 1) / columns;
    painter->pixels += (int64_t)columns * across * rows * down;
    if (painter->pixels > MOST_PIXELS) return;
    Image image =
        image_create(painter->arena, columns * across - BLOCK_GAP, rows * down - BLOCK_GAP);
    for (int block = 0; block < page->count; block++)
        draw_block(image, block % columns * across, block / columns * down, page, block, palette);
    *PUSH(painter->arena, &painter->pictures->pages) = (PagePicture){name, image};
}

/* A page does not say which palette it is meant for, so it is drawn in each. */
static void add_page(Painter *painter, const SprPage *page, const char *name) {
    int drawn = 0;
    if (!page->count || !page->tiles) return;
    for (int slot = 0; slot < GRAPHICS_PALETTES && painter->pixels <= MOST_PIXELS; slot++) {
        if (!painter->graphics->palettes[slot]) continue;
        add_picture(painter, page, painter->graphics->palettes[slot],
                    drawn++ ? arena_printf(painter->arena, "%s-palette-%d", name, slot) : name);
    }
    if (!drawn) add_picture(painter, page, NULL, name);
}

static bool can_be_drawn(const SprPage *page) {
    return page->width >= 1 && page->width <= LARGEST_BLOCK && page->height >= 1 &&
           page->height <= LARGEST_BLOCK;
}

static void add_pages(Painter *painter, const Place *place, Report *report) {
    bool shown[GRAPHICS_TILE_SETS] = {false};
    int skipped = 0;
    for (int i = 0; i < painter->graphics->pages.count; i++) {
        const SprPage *page = &painter->graphics->pages.items[i];
        skipped += !can_be_drawn(page);
        if (!can_be_drawn(page)) continue;
        add_page(painter, page, arena_printf(painter->arena, "page-%02d", i));
        if (page->tiles && page->count) shown[page->tiles->slot] = true;
    }
    for (int set = 0; set < GRAPHICS_TILE_SETS; set++) {
        if (shown[set] || !painter->graphics->tile_sets[set]) continue;
        SprPage whole = graphics_default_page(painter->graphics->tile_sets[set]);
        add_page(painter, &whole, arena_printf(painter->arena, "tile-set-%d", set));
    }
    if (skipped)
        report_warning(report, place, "%d pages are left out: their blocks are not 8 to 64 pixels",
                       skipped);
}

/* Lays the pictures out in rows and returns the space taken. Draws them if `sheet` has pixels. */
static Rect arrange(const PagePictures *pictures, Image sheet) {
    Rect all = {0};
    for (int i = 0, left = 0, top = 0; i < pictures->pages.count; i++) {
        Image page = pictures->pages.items[i].image;
        if (left + page.width > SHEET_WIDTH) left = 0, top = all.bottom + PAGE_GAP;
        for (int y = 0; y < page.height && sheet.pixels; y++)
            for (int x = 0; x < page.width; x++)
                sheet.pixels[(top + y) * sheet.width + left + x] = page.pixels[y * page.width + x];
        all = rect_union(all, (Rect){left, top, left + page.width, top + page.height});
        left += page.width + PAGE_GAP;
    }
    return all;
}

bool inspect_draw_pages(Arena *arena, const char *path, Bytes spr, PagePictures *pictures,
                        Report *report) {
    const Place place = {.file = path};
    ChunkFile file;
    if (!chunks_read(arena, path, spr, &file, report)) return false;
    *pictures = (PagePictures){0};
    Painter painter = {arena, graphics_gather(arena, &file), pictures, 0};
    add_pages(&painter, &place, report);
    Rect all = arrange(pictures, (Image){0});
    if (painter.pixels > MOST_PIXELS || (int64_t)all.right * all.bottom > MOST_PIXELS)
        return report_error(report, S2S_KIND_LIMIT, &place,
                            "its pages, in each of its palettes, come to more than %d pixels",
                            MOST_PIXELS);
    if (!pictures->pages.count)
        return report_error(report, S2S_KIND_INPUT, &place, "it has no tiles to show");
    pictures->sheet = image_create(arena, all.right, all.bottom);
    arrange(pictures, pictures->sheet);
    return true;
}
