/* What ten times the keys, limbs or animations costs, from the file to the Scene. */
#include "workshop.h"

#include <stdio.h>
#include <time.h>

enum { RUNS = 7, LENGTH_MS = 1000 };

typedef struct {
    int keys, limbs, animations;
} Shape;

static void write_animation(Buffer *out, Shape shape, int number) {
    buffer_printf(out, "<animation name='a%d' length='%d'><mainline>", number, LENGTH_MS);
    for (int k = 0; k < shape.keys; k++) {
        buffer_printf(out, "<key time='%d'>", k * LENGTH_MS / shape.keys);
        for (int t = 0; t < shape.limbs; t++)
            buffer_printf(out, "<object_ref timeline='%d' key='%d' z_index='%d'/>\n", t, k, t);
        buffer_puts(out, "</key>");
    }
    buffer_puts(out, "</mainline>");
    for (int t = 0; t < shape.limbs; t++) {
        buffer_printf(out, "<timeline id='%d' name='limb%d'>", t, t);
        for (int k = 0; k < shape.keys; k++)
            buffer_printf(
                out, "<key time='%d'><object folder='0' file='%d' x='%d.25' angle='%d'/></key>\n",
                k * LENGTH_MS / shape.keys, t % 2, t % 50, (k + t) % 360);
        buffer_puts(out, "</timeline>");
    }
    buffer_puts(out, "</animation>");
}

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double least_ms(Shape shape) {
    Buffer body = {.arena = arena};
    for (int i = 0; i < shape.animations; i++) write_animation(&body, shape, i);
    write_bytes("hero.scml", bytes_of(project_with(buffer_text(&body))));
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        Arena *own = arena_child(arena);
        double start = processor_ms();
        const Project *project = project_load(own, "hero.scml", &options, report);
        assert_true(project && scene_build(own, project, &options, report));
        least = fmin(least, processor_ms() - start);
        arena_destroy(own);
    }
    return least;
}

int main(void) {
    static const struct {
        const char *name;
        Shape shape;
    } rows[] = {{"20 keys, 40 limbs, 10 animations", {20, 40, 10}},
                {"ten times the keys", {200, 40, 10}},
                {"ten times the limbs", {20, 400, 10}},
                {"ten times the animations", {20, 40, 100}}};
    if (workshop_open(NULL)) return 1;
    options.threads = 1;
    double base = 0;
    for (int i = 0; i < COUNT_OF(rows); i++) {
        double ms = least_ms(rows[i].shape);
        if (!i) base = ms;
        printf("%-34s %7.1f ms %5.1fx\n", rows[i].name, ms, ms / base);
    }
    return workshop_close(NULL);
}
