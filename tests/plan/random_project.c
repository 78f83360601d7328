#include "random_project.h"

#include "base/file.h"
#include "base/maths.h"
#include "exporters/png/png.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum { SHAPE_SOLID, SHAPE_OUTLINED, SHAPE_GLOW, SHAPE_SHADOW, SHAPE_RING } Shape;

static const struct {
    Shape shape;
    int width, height;
} images[] = {{SHAPE_OUTLINED, 36, 48}, {SHAPE_OUTLINED, 30, 10}, {SHAPE_SOLID, 8, 16},
              {SHAPE_SOLID, 1, 8},      {SHAPE_SOLID, 8, 3},      {SHAPE_GLOW, 48, 48},
              {SHAPE_SHADOW, 40, 14},   {SHAPE_RING, 40, 40},     {SHAPE_SOLID, 1, 1}};

static int roll(Dice *dice, int least, int most) {
    uint32_t bits = dice->seed += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U >> 8;
    if (dice->bytes.size) {
        bits = *dice->bytes.data++;
        dice->bytes.size--;
        if (most - least > UINT8_MAX) bits = bits * (most - least) / UINT8_MAX;
    }
    return least + (int)(bits % (uint32_t)(most - least + 1));
}

static bool one_in(Dice *dice, int chances) {
    return roll(dice, 1, chances) == chances;
}

static Rgba shape_pixel(Shape shape, int number, float u, float v) {
    float radius = hypotf(u, v);
    Rgba colour = {(uint8_t)(40 + 53 * number % 200), (uint8_t)(130 + 100 * u),
                   (uint8_t)(250 - 25 * number), 255};
    if (shape == SHAPE_SOLID) return colour;
    if (radius >= 1 || (shape == SHAPE_RING && radius < 0.6F)) return (Rgba){0};
    if (shape == SHAPE_OUTLINED && radius > 0.85F) return (Rgba){20, 20, 20, 255};
    if (shape == SHAPE_GLOW) colour.a = (uint8_t)(255 * min_float(1.3F * (1 - radius), 1));
    if (shape == SHAPE_SHADOW || shape == SHAPE_RING) colour.a = 130;
    return colour;
}

static const char *image_path(Arena *arena, const char *folder, int number) {
    return arena_printf(arena, "%s/%d.png", folder, number);
}

const char *random_project_folder(Arena *arena) {
    const char *temporary = getenv("TMPDIR");
    char *folder = arena_printf(arena, "%s/scml2spr-XXXXXX", temporary ? temporary : "/tmp");
    Report *report = s2s_report_create();
    if (!report || !mkdtemp(folder)) abort();
    for (int n = 0; n < COUNT_OF(images); n++) {
        Image image = image_create(arena, images[n].width, images[n].height);
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++)
                image.pixels[y * image.width + x] =
                    shape_pixel(images[n].shape, n, (2.0F * x + 1) / image.width - 1,
                                (2.0F * y + 1) / image.height - 1);
        if (!file_write(arena, image_path(arena, folder, n), encode_png(arena, image), report))
            abort();
    }
    s2s_report_destroy(report);
    return folder;
}

void random_project_remove_folder(Arena *arena, const char *folder) {
    for (int n = 0; n < COUNT_OF(images); n++) remove(image_path(arena, folder, n));
    remove(folder);
}

/* In hundredths, so that no locale can change the text. */
static void write_hundredths(Buffer *out, const char *name, int value) {
    buffer_printf(out, " %s=\"%s%d.%02d\"", name, value < 0 ? "-" : "", abs(value) / 100,
                  abs(value) % 100);
}

/* What stays the same over a timeline's keys. */
typedef struct {
    int x, y, angle, scale, image;
    bool is_bone, is_entity, is_mirrored, fades, grows;
} Habit;

static Habit random_habit(Dice *dice, bool is_bone, bool may_nest) {
    Habit habit = {.is_bone = is_bone, .scale = 100};
    habit.x = roll(dice, -30, 30);
    habit.y = roll(dice, -30, 30);
    habit.angle = one_in(dice, 3) ? 0 : roll(dice, 0, 359);
    habit.image = roll(dice, 0, COUNT_OF(images) - 1);
    if (!is_bone && images[habit.image].width <= 8) habit.scale = 100 * roll(dice, 1, 6);
    if (one_in(dice, 12)) habit.scale = one_in(dice, 2) ? roll(dice, 1, 9) : 3 * habit.scale;
    habit.is_entity = !is_bone && may_nest && one_in(dice, 8);
    habit.is_mirrored = one_in(dice, 5);
    habit.fades = one_in(dice, 3);
    habit.grows = one_in(dice, 6);
    return habit;
}

static void write_key(Buffer *out, Dice *dice, const Habit *habit, int key, int time) {
    int scale = habit->grows ? habit->scale * roll(dice, 0, 3) / 2 : habit->scale;
    buffer_printf(out, "<key id=\"%d\" time=\"%d\"><%s", key, time,
                  habit->is_bone ? "bone" : "object");
    if (habit->is_entity)
        buffer_printf(out, " entity=\"1\" animation=\"0\" t=\"0.%d\"", roll(dice, 0, 9));
    else if (!habit->is_bone)
        buffer_printf(out, " folder=\"0\" file=\"%d\"",
                      one_in(dice, 10) ? roll(dice, 0, COUNT_OF(images) - 1) : habit->image);
    write_hundredths(out, "x", 100 * habit->x + roll(dice, -900, 900));
    write_hundredths(out, "y", 100 * habit->y + roll(dice, -900, 900));
    write_hundredths(out, "angle", habit->angle ? 100 * (habit->angle + roll(dice, 0, 70)) : 0);
    write_hundredths(out, "scale_x", habit->is_mirrored != one_in(dice, 20) ? -scale : scale);
    write_hundredths(out, "scale_y", one_in(dice, 5) ? scale * roll(dice, 5, 14) / 10 : scale);
    write_hundredths(out, "a", habit->fades ? clamp_int(roll(dice, -60, 160), 0, 100) : 100);
    buffer_puts(out, "/></key>\n");
}

/* Timeline 0 is a bone, which some of the limbs hang from. */
static void write_mainline(Buffer *out, Dice *dice, int limbs, int keys, int length) {
    int on_bone = roll(dice, 0, limbs);
    buffer_puts(out, "<mainline>\n");
    for (int key = 0; key < keys; key++) {
        int shift = one_in(dice, 4), absent = one_in(dice, 4) ? roll(dice, 2, limbs + 1) : 0;
        buffer_printf(out,
                      "<key id=\"%d\" time=\"%d\"><bone_ref id=\"0\" timeline=\"0\" key=\"%d\"/>",
                      key, key * length / keys, key);
        for (int limb = 1, id = 0; limb <= limbs; limb++)
            if (limb != absent)
                buffer_printf(out,
                              "<object_ref id=\"%d\" %stimeline=\"%d\" key=\"%d\" z_index=\"%d\"/>",
                              id++, limb <= on_bone ? "parent=\"0\" " : "", limb, key,
                              (limb + shift) % (limbs + 1));
        buffer_puts(out, "</key>\n");
    }
    buffer_puts(out, "</mainline>\n");
}

static void write_entity(Buffer *out, Dice *dice, int entity) {
    int limbs = roll(dice, 1, entity ? 3 : 7), animations = entity ? 1 : roll(dice, 1, 2);
    buffer_printf(out, "<entity id=\"%d\" name=\"entity %d\">\n", entity, entity);
    for (int a = 0; a < animations; a++) {
        int keys = roll(dice, 1, 4), length = 20 * roll(dice, 1, 20);
        buffer_printf(out, "<animation id=\"%d\" name=\"clip %d\" length=\"%d\" looping=\"%s\">\n",
                      a, a, length, one_in(dice, 2) ? "true" : "false");
        write_mainline(out, dice, limbs, keys, length);
        for (int line = 0; line <= limbs; line++) {
            Habit habit = random_habit(dice, !line, !entity);
            buffer_printf(out, "<timeline id=\"%d\" name=\"limb %d\" object_type=\"%s\">\n", line,
                          line,
                          habit.is_bone     ? "bone"
                          : habit.is_entity ? "entity"
                                            : "sprite");
            for (int key = 0; key < keys; key++)
                write_key(out, dice, &habit, key, key * length / keys);
            buffer_puts(out, "</timeline>\n");
        }
        buffer_puts(out, "</animation>\n");
    }
    buffer_puts(out, "</entity>\n");
}

Bytes random_project(Arena *arena, Dice *dice) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "<spriter_data scml_version=\"1.0\"%s><folder id=\"0\">\n",
                  one_in(dice, 4) ? " pixel_mode=\"1\"" : "");
    for (int n = 0; n < COUNT_OF(images); n++)
        buffer_printf(&out,
                      "<file id=\"%d\" name=\"%d.png\" width=\"%d\" height=\"%d\" pivot_x=\"0.5\" "
                      "pivot_y=\"0.3\"/>\n",
                      n, n, images[n].width, images[n].height);
    buffer_puts(&out, "</folder>\n");
    write_entity(&out, dice, 0);
    write_entity(&out, dice, 1);
    buffer_puts(&out, "</spriter_data>\n");
    return buffer_bytes(&out);
}

static void tighten_budget(Dice *dice, BudgetOptions *budget) {
    budget->boundary = 32 << roll(dice, 0, 3);
    if (one_in(dice, 2)) budget->objs = roll(dice, 1, 24);
    if (one_in(dice, 2)) budget->matrices = roll(dice, 0, 6);
    if (one_in(dice, 2)) budget->line_cycles = roll(dice, 60, 600);
    if (one_in(dice, 2)) budget->vram_kb = roll(dice, 2, 24);
    if (one_in(dice, 3)) budget->size_kb = roll(dice, 4, 48);
    if (one_in(dice, 2)) budget->upload_kb = roll(dice, 2, 12);
}

Options random_options(Dice *dice) {
    Options options = options_default();
    options.threads = 1;
    options.scale = one_in(dice, 4) ? 1 : roll(dice, 3, 120) / 100.0;
    options.effort = one_in(dice, 4) ? 2 * roll(dice, 0, 1) : 1;
    options.blend = !one_in(dice, 8) ? BLEND_ON : options.effort == 1 ? BLEND_OFF : BLEND_DITHER;
    if (one_in(dice, 2)) tighten_budget(dice, &options.budget);
    if (one_in(dice, 8)) {
        options.target = TARGET_GEDS;
        return options;
    }
    options.stream = (Choice)roll(dice, CHOICE_AUTO, CHOICE_NO);
    options.bpp = one_in(dice, 3) ? 4 : 8;
    if (options.stream == CHOICE_NO || !one_in(dice, 3)) return options;
    options.automatic = one_in(dice, 2);
    if (options.automatic) options.bpp = BPP_AUTO;
    if (!options.automatic || one_in(dice, 2)) options.compress = CHOICE_YES;
    if (one_in(dice, 2)) options.budget.decode_percent = roll(dice, 1, 10);
    return options;
}
