#include "fixtures.h"

#include "exporters/spr/spr.h"
#include "tests/format/random_packed.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHAPES = 12, COLORS = 32, BANK = 16, BODY_SHAPE = 2, HAND_SHAPE = 1, STREAM_BYTES = 24576 };
/* Picture n shows block n, which has shape n. The body follows them. */
enum { BODY_PICTURE = SHAPES };

static const int widths[SHAPES] = {8, 16, 32, 64, 16, 32, 32, 64, 8, 8, 16, 32};
static const int heights[SHAPES] = {8, 16, 32, 64, 8, 8, 16, 32, 16, 32, 32, 64};

typedef struct {
    Arena *arena;
    Packed packed;
    uint32_t random;
} Builder;

static unsigned next_random(Builder *builder, unsigned limit) {
    builder->random = builder->random * 1103515245 + 12345;
    return (builder->random >> 16) % limit;
}

/* Noise, so that any texel out of place shows. */
static int add_block(Builder *builder, int shape, bool solid) {
    Block block = {widths[shape], heights[shape], .pixels = NULL};
    unsigned indices = builder->packed.bpp == 4 ? BANK : COLORS;
    block.pixels = NEW_ARRAY(builder->arena, uint8_t, block.width * block.height);
    for (int i = 0; i < block.width * block.height; i++)
        block.pixels[i] = (uint8_t)(solid + next_random(builder, indices - solid));
    *PUSH(builder->arena, &builder->packed.blocks) = block;
    return builder->packed.blocks.count - 1;
}

static PackedLook centred_look(Builder *builder, int skin, int shape, bool solid) {
    PackedPiece *piece = NEW(builder->arena, PackedPiece);
    *piece = (PackedPiece){.block = add_block(builder, shape, solid),
                           .x = -widths[shape] / 2,
                           .y = -heights[shape] / 2,
                           .bank = builder->packed.bpp == 4 ? shape % 2 : 0};
    return (PackedLook){skin, piece, 1};
}

static void add_picture(Builder *builder, int shape, bool solid, bool skinned) {
    PackedLook *looks = NEW_ARRAY(builder->arena, PackedLook, 2);
    looks[0] = centred_look(builder, NO_SKIN, shape, solid);
    if (skinned && shape != 0) looks[1] = centred_look(builder, 0, shape - 1, solid);
    *PUSH(builder->arena, &builder->packed.pictures) = (PackedPicture){looks, 1 + skinned};
}

static int add_matrix(Builder *builder, double degrees, double scale) {
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    const double inverse[4] = {c, s, -s, c}, forward[4] = {c, -s, s, c};
    Matrix *matrix = PUSH(builder->arena, &builder->packed.matrices);
    for (int i = 0; i < 4; i++) {
        matrix->inverse[i] = (int16_t)lround(inverse[i] / scale * 256);
        matrix->forward[i] = (int16_t)lround(forward[i] * scale * (1 << FORWARD_SHIFT));
    }
    return builder->packed.matrices.count - 1;
}

static Builder begin(Arena *arena, FixtureStyle style) {
    Builder builder = {arena, {.bpp = style.bpp, .boundary = 128, .scale = 1}, style.seed};
    Packed *packed = &builder.packed;
    packed->streamed = style.streamed;
    packed->stream_bytes = style.streamed ? STREAM_BYTES : 0;
    packed->first_color = style.bpp == 4 ? 0 : 1;
    packed->color_count = COLORS - packed->first_color;
    for (int i = 1; i < COLORS; i++) packed->colors[i] = (uint16_t)next_random(&builder, 0x7FFF);
    packed->vocabulary.entity = "fixture";
    return builder;
}

static PackedAnimation *add_animation(Builder *builder, const char *name, Ending ending) {
    int ticks = ending == ENDING_LOOP ? FIXTURE_TICKS : FIXTURE_TICKS / 2;
    PackedAnimation *animation = PUSH(builder->arena, &builder->packed.animations);
    animation->track = (Track){.name = name, .ending = ending, .tick_count = ticks};
    animation->track.ticks = NEW_ARRAY(builder->arena, TrackTick, ticks);
    animation->frames = NEW_ARRAY(builder->arena, PackedFrame, ticks);
    for (int tick = 0; tick < ticks; tick++) {
        animation->track.ticks[tick].kept = NEW(builder->arena, TrackPoint);
        animation->frames[tick].parts = NEW_ARRAY(builder->arena, PackedPart, CROWD_OBJS);
    }
    return animation;
}

static PackedPart *add_part(PackedFrame *frame, int picture, int x, int y) {
    PackedPart *part = &frame->parts[frame->count++];
    *part = (PackedPart){picture, NO_MATRIX, x * SUBPIXELS, y * SUBPIXELS, .kept = -1};
    return part;
}

static void add_gallery(Builder *builder, const char *name, FixtureAnimation kind) {
    PackedAnimation *animation = add_animation(builder, name, ENDING_LOOP);
    for (int tick = 0; tick < FIXTURE_TICKS; tick++) {
        int matrices[2] = {NO_MATRIX, NO_MATRIX};
        for (int i = 0; i < 2 && kind != ANIM_SHAPES; i++)
            matrices[i] = kind == ANIM_TILT ? add_matrix(builder, tick - 7.5, 1 - i * 0.2)
                                            : add_matrix(builder, tick * 22.5 + i, 1.3 - i * 0.6);
        for (int shape = 0; shape < SHAPES; shape++) {
            PackedPart *part =
                add_part(&animation->frames[tick], shape, shape % 4 * 34 - 70 + tick % (shape + 2),
                         shape / 4 * 44 - 74);
            part->half = shape == 6;
            part->matrix = matrices[shape % 2];
            part->flip_x = (tick + shape) / 2 % 2;
            if (kind == ANIM_SHAPES) {
                part->flip_y = (tick + shape) / 4 % 2;
            } else {
                part->doubled = kind == ANIM_TILT || (tick + shape) % 3 ? 0xFF : 0;
                part->y += tick % SUBPIXELS;
            }
        }
    }
}

static Track *add_figure(Builder *builder, const char *name, Ending ending, int hand_x) {
    PackedAnimation *animation = add_animation(builder, name, ending);
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        add_part(&animation->frames[tick], HAND_SHAPE, hand_x, -8 - tick)->kept = 0;
        add_part(&animation->frames[tick], BODY_PICTURE, 0, -16);
        *animation->track.ticks[tick].kept = (TrackPoint){true, hand_x, -8 - tick, 0};
    }
    return &animation->track;
}

static void add_pointing(Builder *builder) {
    static TrackAim hand_alone = {.limbs = HAND_LIMB};
    add_figure(builder, "point", ENDING_LOOP, 24);
    PackedAnimation *animation = LIST_END(builder->packed.animations) - 1;
    builder->packed.vocabulary.aim_count = 1;
    for (int tick = 0; tick < FIXTURE_TICKS; tick++) {
        PackedPart *hand = animation->frames[tick].parts;
        hand->matrix = add_matrix(builder, tick - 7.5, 1);
        hand->doubled = 1;
        *animation->track.ticks[tick].kept = (TrackPoint){.present = true};
        animation->track.ticks[tick].aims = &hand_alone;
    }
}

/* Two of the cues lie either side of the loop's seam. */
static void add_moves_and_cues(Builder *builder, Track *track) {
    static const int cue_ticks[WALK_LAP_CUES] = {0, 5, FIXTURE_TICKS - 1};
    track->moves = true;
    for (int tick = 0; tick < FIXTURE_TICKS; tick++) track->ticks[tick].move_x = 1 + tick % 2;
    for (int i = 0; i < WALK_LAP_CUES; i++) {
        TrackTick *tick = &track->ticks[cue_ticks[i]];
        tick->cues = NEW(builder->arena, Cue);
        *tick->cues = (Cue){i == 1 ? CUE_SOUND : CUE_EVENT, 0, 127, 64};
        tick->cue_count = 1;
    }
}

static Bytes encode(Builder *builder) {
    Report *report = s2s_report_create();
    Bytes spr;
    if (!encode_spr(builder->arena, &builder->packed, &spr, report)) {
        fprintf(stderr, "fixture: %s\n", s2s_report_message(report, 0)->text);
        exit(EXIT_FAILURE);
    }
    s2s_report_destroy(report);
    return spr;
}

Bytes fixture_spr(Arena *arena, FixtureStyle style) {
    Builder builder = begin(arena, style);
    Vocabulary *names = &builder.packed.vocabulary;
    *PUSH(arena, &names->kept) = "hand";
    *PUSH(arena, &names->skins) = "shapes";
    *PUSH(arena, &names->skins) = "colours";
    *PUSH(arena, &names->events) = "step";
    *PUSH(arena, &names->sounds) = "thud";
    for (int index = 1; index < COLORS; index += 2)
        *PUSH(arena, &builder.packed.recolours) =
            (Recolour){1, index, (uint16_t)next_random(&builder, 0x7FFF)};
    for (int shape = 0; shape < SHAPES; shape++)
        add_picture(&builder, shape, shape == HAND_SHAPE, shape % 5 == 0);
    add_picture(&builder, BODY_SHAPE, true, false);

    add_gallery(&builder, "shapes", ANIM_SHAPES);
    add_gallery(&builder, "tilt", ANIM_TILT);
    add_gallery(&builder, "spin", ANIM_SPIN);
    add_moves_and_cues(&builder, add_figure(&builder, "walk", ENDING_LOOP, 8));
    add_figure(&builder, "turn", ENDING_POP, -12);
    add_figure(&builder, "once", ENDING_DONE, 20);
    add_pointing(&builder);
    if (style.compressed) compress_exactly(arena, &builder.packed);
    return encode(&builder);
}

Bytes crowd_spr(Arena *arena, int affine_objs, bool streamed) {
    Builder builder = begin(arena, (FixtureStyle){8, streamed, .seed = 1});
    for (int i = 0; i < CROWD_OBJS; i++) add_picture(&builder, HAND_SHAPE, false, false);
    PackedAnimation *animation = add_animation(&builder, "fidget", ENDING_LOOP);
    for (int tick = 0; tick < FIXTURE_TICKS; tick++) {
        int matrices[CROWD_MATRICES];
        for (int i = 0; i < CROWD_MATRICES && affine_objs; i++)
            matrices[i] = add_matrix(&builder, tick * 5 + i * 90 + 1, 1);
        for (int i = 0; i < CROWD_OBJS; i++) {
            bool affine = i < affine_objs;
            PackedPart *part =
                add_part(&animation->frames[tick], affine ? i : (i + tick) % CROWD_OBJS,
                         i % 3 * 8 + tick % 3, -i * 4 - tick % 2);
            if (affine) part->matrix = matrices[i % CROWD_MATRICES];
        }
    }
    return encode(&builder);
}
