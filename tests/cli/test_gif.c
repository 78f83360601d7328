/* GIFs: their timing, their colours and their transparency. */
#include "robot.h"

#include "base/maths.h"
#include "exporters/gif/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Image image;
    int start, delay;
} GifFrame;

typedef struct {
    GifFrame *frames;
    int count, duration;
} Film;

static GifFrame decode_frame(GifFileType *file, int number) {
    const SavedImage *saved = &file->SavedImages[number];
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(file, number, &control), GIF_OK);
    assert_int_equal(control.DisposalMode, DISPOSE_BACKGROUND);
    Image image = image_create(test_arena, saved->ImageDesc.Width, saved->ImageDesc.Height);
    for (int i = 0; i < image.width * image.height; i++) {
        GifColorType colour = saved->ImageDesc.ColorMap->Colors[saved->RasterBits[i]];
        if (saved->RasterBits[i] != control.TransparentColor)
            image.pixels[i] = (Rgba){colour.Red, colour.Green, colour.Blue, 255};
    }
    return (GifFrame){image, 0, control.DelayTime};
}

static Film read_film(const char *path) {
    int error = 0;
    GifFileType *file = DGifOpenFileName(path, &error);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    Film film = {NEW_ARRAY(test_arena, GifFrame, file->ImageCount), file->ImageCount, 0};
    for (int i = 0; i < film.count; i++) {
        GifFrame frame = decode_frame(file, i);
        assert_true(frame.delay >= 2);
        frame.start = film.duration;
        film.duration += frame.delay;
        film.frames[i] = frame;
    }
    DGifCloseFile(file, &error);
    return film;
}

static Film film_of(GifSource source) {
    write_bytes("a.gif", encode_gif(test_arena, &source));
    return read_film("a.gif");
}

/* One pixel, whose red is the number of its picture. Each is held for `*context` ticks. */
static Image draw_counter(Arena *arena, void *context, int tick) {
    Image image = image_create(arena, 1, 1);
    *image.pixels = (Rgba){(uint8_t)(tick / *(int *)context), 0, 0, 255};
    return image;
}

static void time_never_drifts(void **state) {
    (void)state;
    for (int hold = 1; hold <= 4; hold++) {
        for (int ticks = 1; ticks <= 70; ticks++) {
            Film film = film_of((GifSource){ticks, draw_counter, &hold});
            assert_true(fabs(film.duration - ticks / 0.6) <= 0.5);
            const GifFrame *last = &film.frames[film.count - 1];
            assert_int_equal(last->image.pixels->r, (ticks - 1) / hold);
            for (const GifFrame *frame = film.frames; frame < last; frame++)
                assert_true(fabs(frame->start - frame->image.pixels->r * hold / 0.6) < 2);
            if (ticks == 60) assert_int_equal(film.count, hold == 1 ? 50 : 60 / hold);
        }
    }
}

/* `*context` colours, in a smooth spread. */
static Image draw_spread(Arena *arena, void *context, int tick) {
    Image image = image_create(arena, *(int *)context, 1);
    for (int i = 0; i < image.width; i++)
        image.pixels[i] = (Rgba){(uint8_t)(i % 64 * 4), (uint8_t)(i / 64 * 4), (uint8_t)tick, 255};
    return image;
}

static void colours_are_exact_while_they_fit(void **state) {
    (void)state;
    int few = 256, many = 4096;
    Image exact = film_of((GifSource){1, draw_spread, &few}).frames[0].image;
    assert_memory_equal(exact.pixels, draw_spread(test_arena, &few, 0).pixels, sizeof(Rgba) * few);
    Image reduced = film_of((GifSource){1, draw_spread, &many}).frames[0].image;
    Image wanted = draw_spread(test_arena, &many, 0);
    for (int i = 0; i < many; i++) {
        Rgba a = reduced.pixels[i], b = wanted.pixels[i];
        assert_true(abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) + abs(a.a - b.a) <= 24);
    }
}

static void a_gif_shows_the_previews_frames(void **state) {
    (void)state;
    write_usual_robot();
    const char *preview = "scml2spr preview robot.scml --anim wave --background none -o";
    succeed(FORMAT("%s a.gif && %s out/ && grep -q NETSCAPE2.0 a.gif", preview, preview));
    Film film = read_film("a.gif");
    assert_int_equal(film.duration, 20);
    Image first = read_image("out/0000.png");
    assert_memory_equal(film.frames[0].image.pixels, first.pixels,
                        sizeof(Rgba) * first.width * first.height);
    succeed("scml2spr preview robot.scml -o all.gif");
    film = read_film("all.gif");
    assert_int_equal(film.duration, 32);
    assert_int_equal(count_pixels(film.frames[0].image, (Rgba){0}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(time_never_drifts),
        TEST(colours_are_exact_while_they_fit),
        TEST(a_gif_shows_the_previews_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
