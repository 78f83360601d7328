/* Finds the tallest that a character can be with every tile in 32 KB of VRAM and no more than 24
 * OBJs, and writes that .spr. It shows the library's calls in the order that a tool uses them.
 *
 *     fit PROJECT OUT.spr */
#include <scml2spr/scml2spr.h>
#include <stdio.h>

static const char *const heights[] = {"128", "96", "64", "48", "32"};

static void print_errors(const s2s_report *report) {
    for (size_t i = 0; i < s2s_report_count(report); i++) {
        const s2s_message *message = s2s_report_message(report, i);
        if (message->severity == S2S_ERROR) fprintf(stderr, "%s\n", message->text);
    }
}

static bool was_over_budget(const s2s_report *report) {
    return s2s_report_message(report, s2s_report_count(report) - 1)->kind == S2S_KIND_BUDGET;
}

static s2s_sprite *tallest_that_fits(const s2s_project *project, s2s_options *options,
                                     s2s_report *report) {
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        if (!s2s_options_set(options, "height", heights[i], report)) break;
        s2s_sprite *sprite = s2s_convert(project, options, report);
        if (sprite) printf("%s px tall\n", heights[i]);
        if (sprite || !was_over_budget(report)) return sprite;
    }
    return NULL;
}

static void describe(const s2s_sprite *sprite) {
    printf("%ld bytes of VRAM\n",
           s2s_sprite_figure(sprite, S2S_ALL_ANIMATIONS, S2S_FIGURE_VRAM_BYTES));
    for (int i = 0; i < s2s_sprite_animation_count(sprite); i++)
        printf("%s: %ld ticks, %ld OBJs\n", s2s_sprite_animation_name(sprite, i),
               s2s_sprite_figure(sprite, i, S2S_FIGURE_TICKS),
               s2s_sprite_figure(sprite, i, S2S_FIGURE_OBJS));
}

static bool fit(const char *path, const char *output, s2s_options *options, s2s_report *report) {
    if (!s2s_options_set(options, "vram", "32", report) ||
        !s2s_options_set(options, "objs", "24", report) ||
        !s2s_options_set(options, "no-stream", NULL, report) ||
        !s2s_options_set(options, "output", output, report))
        return false;
    s2s_project *project = s2s_project_load(path, options, report);
    s2s_sprite *sprite = project ? tallest_that_fits(project, options, report) : NULL;
    bool done = sprite && s2s_sprite_write(sprite, options, report);
    if (done) describe(sprite);
    s2s_sprite_destroy(sprite);
    s2s_project_destroy(project);
    return done;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: fit PROJECT OUT.spr\n");
        return 2;
    }
    s2s_report *report = s2s_report_create();
    s2s_options *options = s2s_options_create();
    bool done = report && options && fit(argv[1], argv[2], options, report);
    if (report && !done) print_errors(report);
    s2s_options_destroy(options);
    s2s_report_destroy(report);
    return done ? 0 : 1;
}
