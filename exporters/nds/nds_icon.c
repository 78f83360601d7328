#include "exporters/nds/nds_icon.h"

#include "raster/texture.h"
#include "tiles/quantise.h"

enum {
    CANDIDATE_POSES = 16,
    LONGEST_POSE_SIDE = 512, /* bounds the work, however far apart a file puts its OBJs */
    REFINEMENTS = 8
};

/* How much of the pixel that starts at `pixel` lies between `from` and `to`. */
static float overlap(int pixel, float from, float to) {
    return min_float((float)pixel + 1, to) - max_float((float)pixel, from);
}

typedef struct {
    uint16_t colour;
    float coverage;
} Average;

/* Of the square with this corner and side, which may reach outside the image. */
static Average average_square(Image image, float left, float top, float side) {
    Rect touched = {floor_int(left), floor_int(top), ceil_int(left + side), ceil_int(top + side)};
    touched = rect_intersection(touched, (Rect){0, 0, image.width, image.height});
    float red = 0, green = 0, blue = 0, total = 0;
    for (int y = touched.top; y < touched.bottom; y++) {
        for (int x = touched.left; x < touched.right; x++) {
            Rgba pixel = image.pixels[y * image.width + x];
            if (!pixel.a) continue;
            float weight = overlap(x, left, left + side) * overlap(y, top, top + side);
            red += weight * (float)pixel.r;
            green += weight * (float)pixel.g;
            blue += weight * (float)pixel.b;
            total += weight;
        }
    }
    if (total <= 0) return (Average){0};
    Rgba mean = {(uint8_t)round_int(red / total), (uint8_t)round_int(green / total),
                 (uint8_t)round_int(blue / total), 255};
    return (Average){rgb555_from_rgba(mean), total};
}

/* Fills the icon's pixels, and leaves a coverage of 0 in those that are to be clear. */
static void resample(Image image, Rect bounds, Average pixels[ICON_SIDE * ICON_SIDE]) {
    int longest = max_int(rect_width(bounds), rect_height(bounds)), zoom = ICON_SIDE / longest;
    float step = zoom ? 1 / (float)zoom : (float)longest / ICON_SIDE;
    /* Whole margins keep the pixels of a small character sharp. */
    int margin_x = (ICON_SIDE - round_int((float)rect_width(bounds) / step)) / 2;
    int margin_y = (ICON_SIDE - round_int((float)rect_height(bounds) / step)) / 2;
    float fullest = 0;
    for (int y = 0, at = 0; y < ICON_SIDE; y++) {
        for (int x = 0; x < ICON_SIDE; x++, at++) {
            pixels[at] = average_square(image, (float)bounds.left + (float)(x - margin_x) * step,
                                        (float)bounds.top + (float)(y - margin_y) * step, step);
            fullest = max_float(fullest, pixels[at].coverage);
        }
    }
    /* Against the fullest pixel rather than a full one, so that sparks and thin lines remain. */
    for (int i = 0; i < ICON_SIDE * ICON_SIDE; i++)
        if (pixels[i].coverage < fullest / 2) pixels[i].coverage = 0;
}

NdsIcon icon_from_image(Arena *arena, Image image) {
    NdsIcon icon = {0};
    Rect bounds = image_bounds(&image);
    if (!image.pixels || rect_is_empty(bounds)) return icon;
    Average pixels[ICON_SIDE * ICON_SIDE];
    resample(image, bounds, pixels);

    Tally tally = tally_create(arena);
    for (int i = 0; i < COUNT_OF(pixels); i++)
        if (pixels[i].coverage > 0) tally_add(&tally, pixels[i].colour, 1);
    Entries entries = quantise(arena, &tally.histogram, ICON_COLOURS - 1, REFINEMENTS);
    for (int i = 0; i < entries.count; i++) icon.palette[1 + i] = entries_colour(&entries, i);
    for (int i = 0; i < COUNT_OF(pixels); i++)
        if (pixels[i].coverage > 0)
            icon.indices[i / ICON_SIDE][i % ICON_SIDE] =
                (uint8_t)(1 + entries_nearest(&entries, pixels[i].colour, NULL));
    return icon;
}

static Image render_pose(Arena *arena, Playback *playback, Playhead playhead) {
    PlaybackTick pose = playback_tick(arena, playback, playhead);
    Rect view = {0};
    for (int i = 0; i < pose.obj_count; i++) {
        Rect wider = rect_union(view, pose.objs[i].box);
        if (max_int(rect_width(wider), rect_height(wider)) <= LONGEST_POSE_SIDE) view = wider;
    }
    return rect_is_empty(view) ? (Image){0} : playback_render(arena, playback, playhead, view);
}

static int drawn_pixels(Image image) {
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) count += image.pixels[i].a > 0;
    return count;
}

/* The first pose that is at least half as large as the largest. That is tick 0 for a figure, and a
 * later one for an effect that grows from nothing. */
static Image typical_pose(Arena *arena, Playback *playback, int animation) {
    int ticks = playback_info(playback)->animations[animation].ticks;
    int count = min_int(ticks, CANDIDATE_POSES), largest = 0, chosen = 0;
    Image poses[CANDIDATE_POSES] = {0};
    for (int i = 0; i < count; i++) {
        Playhead playhead = {.animation = animation, .tick = (int)((int64_t)i * ticks / count)};
        poses[i] = render_pose(arena, playback, playhead);
        largest = max_int(largest, drawn_pixels(poses[i]));
    }
    while (2 * drawn_pixels(poses[chosen]) < largest) chosen++;
    return poses[chosen];
}

NdsIcon icon_from_character(Arena *arena, Playback *playback, int animation) {
    NdsIcon icon = {0};
    int count = playback_info(playback)->animation_count;
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        Arena *scratch = arena_child(arena);
        Image pose = typical_pose(scratch, playback, (animation + i) % count);
        found = drawn_pixels(pose) > 0;
        icon = icon_from_image(scratch, pose);
        arena_destroy(scratch);
    }
    return icon;
}
