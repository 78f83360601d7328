/* libscml2spr: everything that the scml2spr program does to a project, for your own tools.
 *
 *     s2s_report *report = s2s_report_create();
 *     s2s_options *options = s2s_options_create();
 *     s2s_options_set(options, "height", "64", report);
 *     s2s_project *project = s2s_project_load("hero.scml", options, report);
 *     s2s_sprite *sprite = project ? s2s_convert(project, options, report) : NULL;
 *
 * A call that fails returns NULL or false, and adds an error to its report, which must not be NULL.
 * Wherever options are only read, NULL means the defaults.
 *
 * Each object is freed by its own destroy function, in any order; those accept NULL. Strings and
 * bytes that an object returns last as long as it does.
 *
 * Threads may share an object that they all pass as const. Anything else, a report included,
 * belongs to one thread at a time. No result depends on the locale. */
#ifndef SCML2SPR_SCML2SPR_H
#define SCML2SPR_SCML2SPR_H

#include <scml2spr/report.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". */
S2S_API const char *s2s_version(void);

typedef struct s2s_options s2s_options;

/* Returns NULL when memory is short. */
S2S_API s2s_options *s2s_options_create(void);
S2S_API void s2s_options_destroy(s2s_options *options);
/* As `--name value` on the command line: ("anim", "walk"), ("sticky", "walk=foot"). A flag's value
 * is NULL, "true" or "false". An option that repeats there adds up here. */
S2S_API bool s2s_options_set(s2s_options *options, const char *name, const char *value,
                             s2s_report *report);
/* `progress` is called on the thread of `s2s_convert` or `s2s_build_run`, with a fraction that
 * rises from 0 to 1. It may repeat a value, but never falls. */
S2S_API void s2s_options_set_progress(s2s_options *options,
                                      void (*progress)(void *context, double fraction),
                                      void *context);
/* While this is true, `s2s_convert` and `s2s_build_run` with these options stop as soon as they
 * can, and fail with S2S_KIND_CANCELLED. Any thread may call it at any time, and so may `progress`.
 */
S2S_API void s2s_options_set_cancelled(s2s_options *options, bool cancelled);

/* A Spriter or DragonBones project. It can be converted many times. Its images are read at each
 * conversion. */
typedef struct s2s_project s2s_project;

S2S_API s2s_project *s2s_project_load(const char *path, const s2s_options *options,
                                      s2s_report *report);
S2S_API void s2s_project_destroy(s2s_project *project);
/* What `scml2spr info PROJECT --json` prints. */
S2S_API const char *s2s_project_json(s2s_project *project, s2s_report *report);

/* A .spr in memory. */
typedef struct s2s_sprite s2s_sprite;

S2S_API s2s_sprite *s2s_convert(const s2s_project *project, const s2s_options *options,
                                s2s_report *report);
/* From a copy of a file's contents. */
S2S_API s2s_sprite *s2s_sprite_open(const void *bytes, size_t size, s2s_report *report);
S2S_API void s2s_sprite_destroy(s2s_sprite *sprite);

S2S_API const void *s2s_sprite_bytes(const s2s_sprite *sprite, size_t *size);
S2S_API int s2s_sprite_animation_count(const s2s_sprite *sprite);
/* Returns NULL when there is no such animation. */
S2S_API const char *s2s_sprite_animation_name(const s2s_sprite *sprite, int animation);

/* Later releases may add figures. */
typedef enum {
    S2S_FIGURE_TICKS = 0,
    S2S_FIGURE_OBJS = 1, /* on the worst tick, like the next three */
    S2S_FIGURE_MATRICES = 2,
    S2S_FIGURE_LINE_CYCLES = 3,
    S2S_FIGURE_UPLOAD_BYTES = 4,
    S2S_FIGURE_VRAM_BYTES = 5, /* of the whole file, like the next two */
    S2S_FIGURE_FILE_BYTES = 6,
    S2S_FIGURE_CHARACTERS_ON_SCREEN = 7,
    S2S_FIGURE_DECODE_TIME = 8 /* on the worst tick, in timer ticks: a frame is 560,190 */
} s2s_figure;

enum { S2S_ALL_ANIMATIONS = -1 };

/* Returns -1 when there is no such animation or figure. */
S2S_API long s2s_sprite_figure(const s2s_sprite *sprite, int animation, s2s_figure figure);

/* Later releases may add scores. */
typedef enum {
    S2S_SCORE_DB = 0,       /* PSNR against the ideal: higher is nearer, and 99 is exact */
    S2S_SCORE_WORST_DB = 1, /* of the worst tick, which the next two locate */
    S2S_SCORE_WORST_ANIMATION = 2,
    S2S_SCORE_WORST_TICK = 3,
    S2S_SCORE_PICTURES_SHOWN = 4,
    S2S_SCORE_PICTURES_WANTED = 5
} s2s_score;

/* Returns -1 when there is no such animation or score, or the sprite was not converted with the
 * option "score". */
S2S_API double s2s_sprite_score(const s2s_sprite *sprite, int animation, s2s_score score);

/* What `scml2spr info FILE.spr --json` prints, and the score if there is one. */
S2S_API const char *s2s_sprite_json(const s2s_sprite *sprite);

/* The next two need a sprite from `s2s_convert`. */

/* The text of `--header`. Its identifiers are made from `spr_name`, such as "hero.spr". */
S2S_API const char *s2s_sprite_header(s2s_sprite *sprite, const char *spr_name, s2s_report *report);
/* Writes the files that the options "output", "header", "c-array", "script" and "depfile" name:
 * all of them, or none. */
S2S_API bool s2s_sprite_write(const s2s_sprite *sprite, const s2s_options *options,
                              s2s_report *report);

/* Only the library makes these. Later releases may add fields at the end. */
typedef struct {
    int width, height;
    int origin_x, origin_y;      /* where the character's origin is, at the start */
    const unsigned char *pixels; /* red, green, blue and straight alpha; rows from the top */
} s2s_image;

/* One frame of `scml2spr preview`, obeying its options such as "canvas", "zoom" and "overlay". */
S2S_API s2s_image *s2s_sprite_render(s2s_sprite *sprite, int animation, int tick,
                                     const s2s_options *options, s2s_report *report);
S2S_API void s2s_image_destroy(s2s_image *image);

/* The result of `scml2spr build` on a manifest or a folder. */
typedef struct s2s_build s2s_build;

/* An asset that fails adds its errors to the report, and does not make this return NULL. */
S2S_API s2s_build *s2s_build_run(const char *path, const s2s_options *options, s2s_report *report);
S2S_API void s2s_build_destroy(s2s_build *build);
S2S_API int s2s_build_failures(const s2s_build *build);
/* What `scml2spr build --json` prints. */
S2S_API const char *s2s_build_json(const s2s_build *build);

#ifdef __cplusplus
}
#endif
#endif
