#include "rigs.h"

#include "base/file.h"
#include "base/maths.h"
#include "exporters/png/png.h"

#include <math.h>

enum { LENGTH_MS = 600, ROOT = -1 };

/* A limb at the start of the loop, or how far it is from that halfway through. */
typedef struct {
    double x, y, angle, scale, alpha;
} Key;

/* An image on a bone of its own, which is `parent`'s child. The pivot is near its left end. */
typedef struct {
    int parent, width, height;
    Rgba colour;
    Key rest, change;
} Limb;

/* (x, y) is a pixel of the limb's image, and `radius` is 1 on the ellipse that fills the image. */
typedef Rgba Painter(const Limb *limb, int x, int y, double radius);

typedef struct {
    const char *name;
    Painter *paint;
    const Limb *limbs;
    int limb_count;
    bool pixel_mode;
} Design;

static Rgba shaded(Rgba colour, double light, double alpha) {
    return (Rgba){(uint8_t)(colour.r * light), (uint8_t)(colour.g * light),
                  (uint8_t)(colour.b * light), (uint8_t)(255 * fmin(fmax(alpha, 0), 1))};
}

/* A dark outline, a gradient and stripes, so that blur and lost colours both show. */
static Rgba paint_cartoon(const Limb *limb, int x, int y, double radius) {
    double depth = (1 - radius) * limb->height / 2;
    double light = 1 - 0.4 * y / limb->height - ((x + y / 2) / 7 % 3 ? 0 : 0.25);
    return shaded(limb->colour, depth < 2.5 ? 0.2 : light, depth);
}

static Rgba paint_smoke(const Limb *limb, int x, int y, double radius) {
    return shaded(limb->colour, 1 - 0.2 * x / limb->width - 0.2 * y / limb->height,
                  1.4 * (1 - radius * radius));
}

static Rgba paint_pixels(const Limb *limb, int x, int y, double radius) {
    double light = (x / 2 + y / 3) % 3 ? 1 : 0.6;
    return shaded(limb->colour, radius > 0.8 ? 0.25 : light, radius <= 1);
}

static const Limb figure[] = {
    {ROOT, 70, 44, {70, 130, 230, 255}, {0, 84, 86, 1, 1}, {.y = -5, .angle = 7}},
    {0, 50, 20, {200, 150, 80, 255}, {4, 0, 150, 1, 1}, {.angle = 58}},
    {1, 48, 16, {230, 190, 150, 255}, {38, 0, -8, 1, 1}, {.angle = -42}},
    {0, 50, 20, {220, 170, 90, 255}, {4, 0, 212, 1, 1}, {.angle = -58}},
    {3, 48, 16, {250, 210, 170, 255}, {38, 0, -50, 1, 1}, {.angle = 42}},
    {0, 46, 42, {255, 200, 160, 255}, {58, 0, -4, 1, 1}, {.angle = 9}},
    {0, 40, 16, {220, 60, 60, 255}, {48, 0, 130, 1, 1}, {.angle = 95}},
    {6, 38, 14, {250, 210, 170, 255}, {30, 0, 20, 1, 1}, {.angle = 50}},
};

static const Limb puff[] = {
    {ROOT, 48, 48, {250, 120, 40, 255}, {-8, 0, 0, 0.4, 1}, {22, 14, 40, 0.8, -0.9}},
    {ROOT, 40, 40, {210, 210, 230, 255}, {0, 0, 120, 0.5, 0.9}, {-20, 18, -60, 0.7, -0.7}},
    {ROOT, 32, 32, {255, 240, 120, 255}, {0, 4, 250, 1.1, 0.3}, {-4, -16, 0, -0.5, 0.7}},
};

static const Limb pixels[] = {
    {ROOT, 18, 14, {60, 190, 90, 255}, {0, 10, 90, 1, 1}, {.y = 3}},
    {0, 12, 12, {250, 200, 150, 255}, {14, 0, 0, 1, 1}, {.y = -2}},
    {ROOT, 10, 6, {150, 90, 50, 255}, {-7, 6, 0, 1, 1}, {.x = 8}},
    {0, 16, 6, {200, 210, 240, 255}, {9, -3, -130, 1, 1}, {.angle = 90}},
};

static const Limb giant[] = {
    {ROOT, 130, 96, {130, 90, 200, 255}, {0, 10, 88, 1, 1}, {.angle = 4, .scale = 0.05}},
    {0, 84, 36, {90, 200, 170, 255}, {70, 28, 50, 1, 1}, {.angle = 35}},
    {0, 84, 36, {90, 170, 210, 255}, {70, -28, -95, 1, 1}, {.angle = 25}},
    {0, 58, 66, {240, 170, 70, 255}, {104, 0, -6, 1, 1}, {.x = 3, .angle = 12}},
};

static const Design designs[] = {
    [RIG_FIGURE] = {"figure", paint_cartoon, figure, COUNT_OF(figure), false},
    [RIG_PUFF] = {"puff", paint_smoke, puff, COUNT_OF(puff), false},
    [RIG_PIXELS] = {"pixels", paint_pixels, pixels, COUNT_OF(pixels), true},
    [RIG_GIANT] = {"giant", paint_cartoon, giant, COUNT_OF(giant), false},
};

static Image paint_limb(Arena *arena, Painter *paint, const Limb *limb) {
    Image image = image_create(arena, limb->width, limb->height);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            double u = (2.0 * x + 1) / image.width - 1, v = (2.0 * y + 1) / image.height - 1;
            image.pixels[y * image.width + x] = paint(limb, x, y, sqrt(u * u + v * v));
        }
    }
    return image;
}

/* Timeline 2n is limb n's bone, and 2n + 1 its image. */
static void write_mainline(Buffer *out, const Design *design) {
    buffer_puts(out, "<mainline>\n");
    for (int key = 0; key < 2; key++) {
        buffer_printf(out, "<key id='%d' time='%d'>\n", key, key * LENGTH_MS / 2);
        for (int i = 0; i < design->limb_count; i++) {
            buffer_printf(out, "<bone_ref id='%d' timeline='%d' key='%d'", i, 2 * i, key);
            if (design->limbs[i].parent != ROOT)
                buffer_printf(out, " parent='%d'", design->limbs[i].parent);
            buffer_puts(out, "/>\n");
        }
        for (int i = 0; i < design->limb_count; i++)
            buffer_printf(out,
                          "<object_ref id='%d' parent='%d' timeline='%d' key='%d' z_index='%d'/>\n",
                          i, i, 2 * i + 1, key, i);
        buffer_puts(out, "</key>\n");
    }
    buffer_puts(out, "</mainline>\n");
}

static void write_timelines(Buffer *out, const Limb *limb, int number) {
    Key rest = limb->rest, change = limb->change;
    buffer_printf(out, "<timeline id='%d' name='bone%d' object_type='bone'>\n", 2 * number, number);
    for (int key = 0; key < 2; key++) {
        double scale = rest.scale + key * change.scale;
        buffer_printf(out,
                      "<key id='%d' time='%d'>"
                      "<bone x='%g' y='%g' angle='%g' scale_x='%g' scale_y='%g'/></key>\n",
                      key, key * LENGTH_MS / 2, rest.x + key * change.x, rest.y + key * change.y,
                      rest.angle + key * change.angle, scale, scale);
    }
    buffer_printf(out, "</timeline>\n<timeline id='%d' name='limb%d'>\n", 2 * number + 1, number);
    for (int key = 0; key < 2; key++)
        buffer_printf(out, "<key id='%d' time='%d'><object folder='0' file='%d' a='%g'/></key>\n",
                      key, key * LENGTH_MS / 2, number, rest.alpha + key * change.alpha);
    buffer_puts(out, "</timeline>\n");
}

static Bytes project_text(Arena *arena, const Design *design) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "<spriter_data scml_version='1.0' pixel_mode='%d'>\n<folder id='0'>\n",
                  design->pixel_mode);
    for (int i = 0; i < design->limb_count; i++) {
        const Limb *limb = &design->limbs[i];
        int pivot = limb->width / 8;
        buffer_printf(
            &out,
            "<file id='%d' name='%s%d.png' width='%d' height='%d' pivot_x='%g' pivot_y='0.5'/>\n",
            i, design->name, i, limb->width, limb->height, (double)pivot / limb->width);
    }
    buffer_printf(&out, "</folder>\n<entity id='0' name='%s'>\n", design->name);
    buffer_printf(&out, "<animation id='0' name='loop' length='%d'>\n", LENGTH_MS);
    write_mainline(&out, design);
    for (int i = 0; i < design->limb_count; i++) write_timelines(&out, &design->limbs[i], i);
    buffer_puts(&out, "</animation>\n</entity>\n</spriter_data>\n");
    return buffer_bytes(&out);
}

const char *rig_write(Arena *arena, RigKind kind, const char *folder) {
    const Design *design = &designs[kind];
    int count = design->limb_count;
    OutputFile *files = NEW_ARRAY(arena, OutputFile, count + 1);
    for (int i = 0; i < count; i++)
        files[i] = (OutputFile){
            .path = arena_printf(arena, "%s/%s%d.png", folder, design->name, i),
            .contents = encode_png(arena, paint_limb(arena, design->paint, &design->limbs[i]))};
    files[count] = (OutputFile){.path = arena_printf(arena, "%s/%s.scml", folder, design->name),
                                .contents = project_text(arena, design)};
    Report *report = s2s_report_create();
    bool written =
        file_make_folder(arena, folder, report) && file_write_all(arena, files, count + 1, report);
    s2s_report_destroy(report);
    return written ? files[count].path : NULL;
}
