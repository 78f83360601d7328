#include "preview/sheet.h"

#include "job/figures.h"
#include "preview/frame.h"
#include "preview/overlay.h"
#include "preview/paint.h"

enum { MARGIN = 8, GAP = 4, PADDING = 2, WRAP_WIDTH = 2048, LONGEST_TITLE = 200 };

static const Rgba paper = {36, 38, 46, 255}, title_ink = {240, 240, 240, 255},
                  number_ink = {160, 165, 178, 255};

/* One clip's part of the sheet. */
typedef struct {
    const PreviewClip *clip;
    Framing framing;
    const char *title;
    int cells, columns;
    int step_x, step_y; /* from one cell to the next */
    int width, height;
} Strip;

static const char *title_of(Arena *arena, const Stage *stage, const PreviewClip *clip) {
    Buffer text = {.arena = arena};
    buffer_printf(&text, "%s: %d tick%s, %s", clip->name, clip->ticks, clip->ticks == 1 ? "" : "s",
                  figures_ending_name(clip->ending));
    if (stage->view.compare) buffer_puts(&text, " (ideal | console)");
    /* Most events fall on ticks that get no cell. */
    for (int tick = 0; tick < clip->ticks && (stage->view.overlays & OVERLAY_BOXES); tick++) {
        const char *cues = overlay_cues(arena, stage, (Moment){clip, tick});
        if (*cues) buffer_printf(&text, "; %s at %d", cues, tick);
    }
    return arena_printf(arena, "%.*s", LONGEST_TITLE, buffer_text(&text));
}

static bool plan_strip(Arena *arena, const Stage *stage, const PreviewClip *clip, Strip *strip,
                       Report *report) {
    *strip = (Strip){.clip = clip, .title = title_of(arena, stage, clip)};
    if (!frame_plan(arena, stage, clip, 1, viewing_grey, &strip->framing, report)) return false;
    int number_width = label_width(arena_printf(arena, "%d", clip->ticks));
    strip->cells = min_int(stage->view.cells, clip->ticks);
    strip->step_x = max_int(strip->framing.width + 2 * PADDING, number_width) + GAP;
    strip->step_y = strip->framing.height + 2 * PADDING + LABEL_LINE + GAP;
    int most_columns = max_int(WRAP_WIDTH / strip->step_x, 1);
    int rows = (strip->cells + most_columns - 1) / most_columns;
    strip->columns = (strip->cells + rows - 1) / rows;
    strip->width = max_int(strip->columns * strip->step_x - GAP, label_width(strip->title));
    strip->height = LABEL_LINE + PADDING + rows * strip->step_y + GAP;
    return true;
}

/* A loop's last cell leads round to its first, and any other clip's is its final pose. */
static int tick_of_cell(const Strip *strip, int cell) {
    int last = strip->clip->ending != ENDING_LOOP;
    return (int)((long long)cell * (strip->clip->ticks - last) / max_int(strip->cells - last, 1));
}

static void draw_strip(Arena *arena, const Stage *stage, const Strip *strip, Image sheet, int top) {
    paint_label(sheet, MARGIN, top, strip->title, title_ink);
    for (int cell = 0; cell < strip->cells; cell++) {
        Arena *scratch = arena_child(arena);
        int tick = tick_of_cell(strip, cell);
        int x = MARGIN + PADDING + cell % strip->columns * strip->step_x;
        int y = top + LABEL_LINE + 2 * PADDING + cell / strip->columns * strip->step_y;
        Image frame = frame_draw(scratch, stage, &strip->framing, (Moment){strip->clip, tick});
        Rect mount = rect_grown((Rect){x, y, x + frame.width, y + frame.height}, PADDING);
        paint_fill(sheet, mount, strip->framing.background);
        paint_image(sheet, frame, x, y, 1);
        paint_label(sheet, mount.left, mount.bottom + PADDING, arena_printf(scratch, "%d", tick),
                    number_ink);
        arena_destroy(scratch);
    }
}

bool sheet_draw(Arena *arena, const Stage *stage, Image *sheet, Report *report) {
    Strip *strips = NEW_ARRAY(arena, Strip, stage->clips.count);
    int width = 2 * MARGIN;
    long long height = MARGIN;
    for (int i = 0; i < stage->clips.count; i++) {
        if (!plan_strip(arena, stage, &stage->clips.items[i], &strips[i], report)) return false;
        width = max_int(width, strips[i].width + 2 * MARGIN);
        height += strips[i].height;
    }
    if (!frame_check_size(width, height, report)) return false;
    *sheet = image_create(arena, width, (int)height);
    if (stage->view.background.kind != BACKGROUND_NONE)
        paint_fill(*sheet, (Rect){0, 0, sheet->width, sheet->height}, paper);
    for (int i = 0, top = MARGIN; i < stage->clips.count; top += strips[i++].height)
        draw_strip(arena, stage, &strips[i], *sheet, top);
    return true;
}
