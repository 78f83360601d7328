#include "preview/frame.h"

#include "importers/image/png.h"
#include "preview/overlay.h"
#include "preview/paint.h"

#include <string.h>

enum { COMPARE_GAP = 4, LONGEST_HOLD = TICKS_PER_SECOND };

const Rgba viewing_grey = {132, 132, 132, 255};
static const Rgba previous_tint = {255, 40, 40, 140}, next_tint = {30, 110, 255, 140};

Rgba frame_background(const ViewOptions *view, Rgba by_default) {
    if (view->background.kind == BACKGROUND_NONE) return (Rgba){0};
    return view->background.kind == BACKGROUND_COLOUR ? view->background.colour : by_default;
}

bool frame_check_size(long long width, long long height, Report *report) {
    if (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_PIXELS)
        return true;
    return report_error(report, S2S_KIND_LIMIT, NULL,
                        "the picture would be %lldx%lld, and the limit is %d a side and %d pixels; "
                        "lower --zoom, --canvas or --cells, or choose an --anim",
                        width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

/* How far the character is from where it started: nowhere, unless the view follows its moves. */
static Pair travel_at(Arena *arena, const Stage *stage, Moment moment) {
    if (!stage->view.follow) return (Pair){0};
    PlaybackTick state = stage_tick(arena, stage, moment);
    return (Pair){.x = state.travel_x, .y = state.travel_y};
}

static Rect clip_bounds(Arena *arena, const Stage *stage, const PreviewClip *clip) {
    Rect still = stage_bounds(stage, clip), bounds = still;
    for (int tick = 0; tick < clip->ticks && (stage->view.follow || stage->view.overlays); tick++) {
        Arena *scratch = arena_child(arena);
        Moment moment = {clip, tick};
        Pair travel = travel_at(scratch, stage, moment);
        Rect marked = rect_union(still, overlay_bounds(scratch, stage, moment));
        bounds = rect_union(bounds, rect_moved(marked, travel.x, travel.y));
        arena_destroy(scratch);
    }
    return bounds;
}

static Rect choose_area(Arena *arena, const Stage *stage, const PreviewClip *clips, int count) {
    Pair canvas = stage->view.canvas, origin = stage->view.origin;
    Rect bounds = {0};
    for (int i = 0; i < count && !(canvas.given && origin.given); i++)
        bounds = rect_union(bounds, clip_bounds(arena, stage, &clips[i]));
    if (rect_is_empty(bounds)) bounds = (Rect){0, 0, 1, 1};
    if (!canvas.given) {
        canvas.x = origin.given ? max_int(origin.x + bounds.right, 1) : rect_width(bounds);
        canvas.y = origin.given ? max_int(origin.y + bounds.bottom, 1) : rect_height(bounds);
    }
    if (!origin.given) {
        origin.x = (canvas.x - rect_width(bounds)) / 2 - bounds.left;
        origin.y = (canvas.y - rect_height(bounds)) / 2 - bounds.top;
    }
    return rect_moved((Rect){0, 0, canvas.x, canvas.y}, -origin.x, -origin.y);
}

bool frame_plan(Arena *arena, const Stage *stage, const PreviewClip *clips, int count,
                Rgba default_background, Framing *framing, Report *report) {
    Rect area = choose_area(arena, stage, clips, count);
    long long width = rect_width(area), height = rect_height(area), zoom = stage->view.zoom;
    if (stage->view.compare) width += COMPARE_GAP + width;
    if (!frame_check_size(width * zoom, height * zoom, report)) return false;
    *framing = (Framing){area, (int)(width * zoom), (int)(height * zoom),
                         frame_background(&stage->view, default_background), WHOLE_CHARACTER};
    return true;
}

static Rect area_at(Arena *arena, const Stage *stage, const Framing *framing, Moment moment) {
    Pair travel = travel_at(arena, stage, moment);
    return rect_moved(framing->area, -travel.x, -travel.y);
}

static Image render(Arena *arena, const Stage *stage, const Framing *framing, Moment moment,
                    Side side) {
    Rect area = area_at(arena, stage, framing, moment);
    return stage_render(arena, stage, moment, side, framing->limb, area);
}

/* The nearest other picture in one direction, as a shadow of one colour. Empty if there is none. */
static Image ghost(Arena *arena, const Stage *stage, const Framing *framing, Moment moment,
                   Side side, Image current, int direction) {
    const PreviewClip *clip = moment.clip;
    bool wraps = clip->ending == ENDING_LOOP && !stage->view.follow;
    size_t pixels = (size_t)current.width * (size_t)current.height;
    for (int distance = 1; distance <= min_int(LONGEST_HOLD, clip->ticks - 1); distance++) {
        int tick = moment.tick + direction * distance;
        if (!wraps && (tick < 0 || tick >= clip->ticks)) break;
        Moment other = {clip, (tick + clip->ticks) % clip->ticks};
        Image image = render(arena, stage, framing, other, side);
        if (!memcmp(image.pixels, current.pixels, pixels * sizeof(Rgba))) continue;
        Rgba tint = direction < 0 ? previous_tint : next_tint;
        for (size_t i = 0; i < pixels; i++)
            image.pixels[i] =
                (Rgba){tint.r, tint.g, tint.b, (uint8_t)(image.pixels[i].a * tint.a / UINT8_MAX)};
        return image;
    }
    return (Image){0};
}

static Image draw_side(Arena *arena, const Stage *stage, const Framing *framing, Moment moment,
                       Side side) {
    int zoom = stage->view.zoom;
    Image panel = image_create(arena, rect_width(framing->area) * zoom, framing->height);
    Image picture = render(arena, stage, framing, moment, side);
    paint_image(panel, stage->backdrop, 0, 0, zoom);
    if (stage->view.overlays & OVERLAY_ONION) {
        paint_image(panel, ghost(arena, stage, framing, moment, side, picture, -1), 0, 0, zoom);
        paint_image(panel, ghost(arena, stage, framing, moment, side, picture, 1), 0, 0, zoom);
    }
    paint_image(panel, picture, 0, 0, zoom);
    overlay_draw(arena, stage, moment, side, panel, area_at(arena, stage, framing, moment));
    return panel;
}

Image frame_draw(Arena *arena, const Stage *stage, const Framing *framing, Moment moment) {
    Image frame = image_create(arena, framing->width, framing->height);
    Arena *scratch = arena_child(arena);
    if (framing->background.a)
        paint_fill(frame, (Rect){0, 0, frame.width, frame.height}, framing->background);
    if (view_shows_ideal(&stage->view))
        paint_image(frame, draw_side(scratch, stage, framing, moment, SIDE_IDEAL), 0, 0, 1);
    if (view_shows_console(&stage->view)) {
        Image panel = draw_side(scratch, stage, framing, moment, SIDE_CONSOLE);
        paint_image(frame, panel, frame.width - panel.width, 0, 1);
    }
    arena_destroy(scratch);
    return frame;
}
