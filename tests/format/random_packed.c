#include "random_packed.h"

#include "tiles/code_design.h"

#include "format/shapes.h"

enum { IDS = 3, MANY = 4200, FAR = 3000 };

typedef struct {
    Arena *arena;
    uint64_t state;
    RandomKind kind;
    Packed packed;
    int most_parts, most_pieces;
    int first_matrix; /* a tick draws on few enough for the hardware, from here on */
} Maker;

static int between(Maker *maker, int low, int high) {
    return random_between(&maker->state, low, high);
}

static bool one_in(Maker *maker, int odds) {
    return between(maker, 1, odds) == 1;
}

static Names numbered(Arena *arena, const char *stem, int count) {
    Names names = {0};
    for (int i = 0; i < count; i++) *PUSH(arena, &names) = arena_printf(arena, "%s %d", stem, i);
    return names;
}

static void make_vocabulary(Maker *maker) {
    static VariableType types[IDS] = {VARIABLE_INT, VARIABLE_FLOAT, VARIABLE_STRING};
    Arena *arena = maker->arena;
    maker->packed.vocabulary = (Vocabulary){.entity = "random",
                                            .kept = numbered(arena, "limb", IDS),
                                            .skins = numbered(arena, "skin", RANDOM_SKINS),
                                            .boxes = numbered(arena, "box", IDS),
                                            .points = numbered(arena, "point", IDS),
                                            .events = numbered(arena, "event", IDS),
                                            .sounds = numbered(arena, "sound", IDS),
                                            .tags = numbered(arena, "tag", IDS),
                                            .variables = numbered(arena, "variable", IDS),
                                            .strings = numbered(arena, "string", IDS),
                                            .variable_types = types};
}

static int random_index(Maker *maker) {
    const Packed *packed = &maker->packed;
    return between(maker, packed->first_color, packed->first_color + packed->color_count - 1);
}

static void make_colors(Maker *maker) {
    Packed *packed = &maker->packed;
    packed->first_color = packed->bpp == 4 ? 16 * between(maker, 0, 4) : between(maker, 1, 100);
    packed->color_count = packed->bpp == 4 ? 16 * between(maker, 1, 4) : between(maker, 1, 100);
    for (int i = 0; i < 256; i++) packed->colors[i] = (uint16_t)between(maker, 0, 0x7FFF);
    for (int left = between(maker, 0, 6); left; left--) {
        Recolour *recolour = PUSH(maker->arena, &packed->recolours);
        recolour->skin = between(maker, 0, RANDOM_SKINS - 1);
        recolour->index = random_index(maker);
        recolour->color = (uint16_t)between(maker, 0, 0x7FFF);
    }
}

static void make_block(Maker *maker, int shape) {
    int width = spr_shape_width(shape), height = spr_shape_height(shape);
    uint8_t *pixels = NEW_ARRAY(maker->arena, uint8_t, width * height);
    int radius = min_int(width, height) / 2 - 1;
    for (int i = 0; i < width * height; i++) {
        int u = i % width - width / 2, v = i / width - height / 2;
        bool outside = u * u + v * v >= radius * radius;
        if (one_in(maker, 4) || (maker->kind == RANDOM_MIRRORABLE && outside)) continue;
        pixels[i] = (uint8_t)(maker->packed.bpp == 4 ? between(maker, 1, 15) : random_index(maker));
    }
    *PUSH(maker->arena, &maker->packed.blocks) = (Block){width, height, .pixels = pixels};
}

static PackedLook make_look(Maker *maker, int skin, bool flips) {
    PackedLook look = {.skin = skin,
                       .piece_count = between(maker, skin == NO_SKIN, maker->most_pieces)};
    look.pieces = NEW_ARRAY(maker->arena, PackedPiece, look.piece_count);
    for (PackedPiece *piece = look.pieces; piece < look.pieces + look.piece_count; piece++) {
        piece->block = between(maker, 0, maker->packed.blocks.count - 1);
        piece->x = between(maker, -40, 20);
        piece->y = between(maker, -40, 20);
        piece->flip_x = flips && one_in(maker, 2);
        piece->flip_y = flips && one_in(maker, 2);
        piece->half = one_in(maker, 8);
        piece->bank = maker->packed.bpp == 4 ? random_index(maker) / 16 : 0;
    }
    return look;
}

/* Even pictures have no flipped pieces, so that they can be shown through a matrix. */
static void make_picture(Maker *maker) {
    bool flips = maker->packed.pictures.count % 2;
    PackedPicture picture = {NEW_ARRAY(maker->arena, PackedLook, RANDOM_SKINS + 1), 0};
    for (int skin = NO_SKIN; skin < RANDOM_SKINS; skin++)
        if (skin == NO_SKIN || one_in(maker, 6))
            picture.looks[picture.look_count++] = make_look(maker, skin, flips);
    *PUSH(maker->arena, &maker->packed.pictures) = picture;
}

Matrix matrix_for(double angle, double scale_x, double scale_y) {
    double c = cos(angle), s = sin(angle);
    double inverse[4] = {c / scale_x, s / scale_x, -s / scale_y, c / scale_y};
    double forward[4] = {c * scale_x, -s * scale_y, s * scale_x, c * scale_y};
    Matrix matrix;
    for (int i = 0; i < 4; i++) {
        matrix.inverse[i] = (int16_t)lround(inverse[i] * 256);
        matrix.forward[i] = (int16_t)lround(forward[i] * (1 << FORWARD_SHIFT));
    }
    return matrix;
}

static void make_matrix(Maker *maker) {
    double angle = between(maker, 0, 628) / 100.0;
    double scale = between(maker, 50, maker->kind == RANDOM_MIRRORABLE ? 75 : 150) / 100.0;
    *PUSH(maker->arena, &maker->packed.matrices) =
        matrix_for(angle, scale, one_in(maker, 4) ? -scale : scale);
}

static void move_part(Maker *maker, PackedPart *part, int reach) {
    part->x = clamp_int(part->x + between(maker, -reach, reach), -4 * FAR, 4 * FAR);
    part->y = clamp_int(part->y + between(maker, -reach, reach), -4 * FAR, 4 * FAR);
}

static void change_part(Maker *maker, PackedPart *part, int odds) {
    const Packed *packed = &maker->packed;
    if (one_in(maker, odds)) part->picture = between(maker, 0, packed->pictures.count - 1);
    if (one_in(maker, odds))
        part->matrix = one_in(maker, 2)
                           ? NO_MATRIX
                           : between(maker, maker->first_matrix, packed->matrices.count - 1);
    if (one_in(maker, odds)) move_part(maker, part, one_in(maker, 3) ? 300 : 30);
    if (maker->kind == RANDOM_ANY && one_in(maker, 40 * odds)) move_part(maker, part, 4 * FAR);
    part->flip_x ^= one_in(maker, 3 * odds);
    part->flip_y ^= one_in(maker, 3 * odds);
    part->half ^= one_in(maker, 6 * odds);
    if (one_in(maker, 2 * odds)) part->doubled = (uint8_t)between(maker, 0, 255);
    if (one_in(maker, 4 * odds)) part->kept = between(maker, -1, IDS - 1);
    if (part->matrix == NO_MATRIX) {
        part->x -= part->x % SUBPIXELS;
        part->y -= part->y % SUBPIXELS;
    } else {
        part->picture -= part->picture % 2;
        part->flip_y = false;
    }
}

static PackedFrame next_frame(Maker *maker, PackedFrame last, bool is_first) {
    if (!is_first && one_in(maker, 4)) return last;
    PackedFrame frame = {NEW_ARRAY(maker->arena, PackedPart, maker->most_parts), 0};
    int extra = is_first ? between(maker, 0, maker->most_parts) : 0;
    for (int i = 0; i <= last.count + extra && frame.count < maker->most_parts; i++) {
        bool is_new = i >= last.count || one_in(maker, 12);
        if (!is_first && one_in(maker, i == last.count ? 2 : 12)) continue;
        PackedPart *part = &frame.parts[frame.count++];
        *part = is_new ? (PackedPart){.kept = -1} : last.parts[i];
        change_part(maker, part, is_new ? 1 : 3);
        if (is_new && i < last.count) i--;
    }
    return frame;
}

static TrackPoint *next_points(Maker *maker, const TrackPoint *last) {
    TrackPoint *points = NEW_ARRAY(maker->arena, TrackPoint, IDS);
    for (int id = 0; id < IDS; id++) {
        if (last && !one_in(maker, 3)) {
            points[id] = last[id];
        } else if ((points[id].present = !one_in(maker, 3))) {
            points[id].x = between(maker, -FAR, FAR);
            points[id].y = between(maker, -FAR, FAR);
            points[id].angle = (uint16_t)between(maker, 0, UINT16_MAX);
        }
    }
    return points;
}

static Rect random_rect(Maker *maker) {
    Rect rect;
    rect.left = between(maker, -300, 300);
    rect.top = between(maker, -300, 300);
    rect.right = rect.left + between(maker, 1, 300);
    rect.bottom = rect.top + between(maker, 1, 300);
    return rect;
}

static void add_cues(Maker *maker, TrackTick *tick) {
    tick->cue_count = one_in(maker, 3) ? between(maker, 1, 3) : 0;
    tick->cues = NEW_ARRAY(maker->arena, Cue, tick->cue_count);
    for (Cue *cue = tick->cues; cue < tick->cues + tick->cue_count; cue++) {
        cue->kind = one_in(maker, 2) ? CUE_SOUND : CUE_EVENT;
        cue->id = between(maker, 0, IDS - 1);
        cue->volume = cue->kind == CUE_SOUND ? between(maker, 0, 127) : 0;
        cue->pan = cue->kind == CUE_SOUND ? between(maker, 0, 127) : 64;
    }
}

static TrackTick next_tick(Maker *maker, const Track *track, TrackTick last) {
    TrackTick tick = last;
    tick.move_x = tick.move_y = tick.cue_count = 0;
    if (last.boxes && one_in(maker, 2)) return tick;
    if (track->moves && !track->free_x) tick.move_x = between(maker, -200, 200);
    if (track->moves && !track->free_y) tick.move_y = between(maker, -3, 3);
    tick.points = next_points(maker, last.points);
    tick.kept = next_points(maker, last.kept);
    tick.tags = between(maker, 0, (1 << IDS) - 1);
    tick.boxes = NEW_ARRAY(maker->arena, TrackBox, IDS);
    tick.variables = NEW_ARRAY(maker->arena, int32_t, IDS);
    for (int id = 0; id < IDS; id++) {
        if (last.boxes && one_in(maker, 2))
            tick.boxes[id] = last.boxes[id];
        else if (one_in(maker, 2))
            tick.boxes[id] = (TrackBox){true, random_rect(maker)};
        tick.variables[id] = between(maker, -1, 1) * 1000003;
    }
    add_cues(maker, &tick);
    return tick;
}

static void make_animation(Maker *maker) {
    Track track = {.name =
                       arena_printf(maker->arena, "animation %d", maker->packed.animations.count)};
    track.ending = (Ending)between(maker, ENDING_DONE, ENDING_POP);
    track.tick_count = between(maker, 1, maker->kind == RANDOM_SMALL ? 5 : 10);
    track.body = random_rect(maker);
    track.moves = one_in(maker, 2);
    track.free_x = track.moves && one_in(maker, 4);
    track.free_y = track.moves && one_in(maker, 2);
    track.ticks = NEW_ARRAY(maker->arena, TrackTick, track.tick_count);
    PackedFrame *frames = NEW_ARRAY(maker->arena, PackedFrame, track.tick_count);
    for (int i = 0; i < track.tick_count; i++) {
        track.ticks[i] = next_tick(maker, &track, i ? track.ticks[i - 1] : (TrackTick){0});
        frames[i] = next_frame(maker, i ? frames[i - 1] : (PackedFrame){0}, !i);
    }
    *PUSH(maker->arena, &maker->packed.animations) = (PackedAnimation){frames, track};
}

/* One character in four has more parts, pictures and matrices than the short commands reach. */
static void make_tables(Maker *maker) {
    static const int small_shapes[] = {0, 4, 8, 1};
    bool crowded = maker->kind == RANDOM_ANY && one_in(maker, 4);
    bool small = crowded || maker->kind == RANDOM_SMALL;
    maker->most_pieces = crowded ? 1 : small || one_in(maker, 2) ? 3 : 10;
    maker->most_parts = crowded ? PACKED_MAX_PARTS : small ? 4 : 30 / maker->most_pieces;
    int block_count = small ? COUNT_OF(small_shapes) : SPR_SHAPES + 4;
    for (int i = 0; i < block_count; i++)
        make_block(maker, small ? small_shapes[i] : i * 5 % SPR_SHAPES);
    for (int i = 0; i < (crowded ? 2 * MANY : 8); i++) make_picture(maker);
    for (int i = 0; i < (crowded ? MANY : 6); i++) make_matrix(maker);
    maker->first_matrix = crowded ? MANY - 16 : 0;
}

Packed random_packed(Arena *arena, uint64_t seed, RandomKind kind) {
    Maker maker = {.arena = arena, .state = seed * 0x9E3779B97F4A7C15U, .kind = kind};
    Packed *packed = &maker.packed;
    packed->bpp = seed & 1 ? 4 : 8;
    packed->streamed = seed & 2;
    packed->boundary = 128 << between(&maker, 0, 1);
    packed->stream_bytes = packed->streamed ? 1024 * packed->boundary : 0;
    packed->scale = 0.3;
    make_vocabulary(&maker);
    make_colors(&maker);
    make_tables(&maker);
    for (int left = between(&maker, 1, 3); left; left--) make_animation(&maker);
    return maker.packed;
}

void compress_exactly(Arena *arena, Packed *packed) {
    packed->code = code_design(arena, packed->blocks.items, packed->blocks.count, packed->bpp);
    packed->has_triples = true;
    for (int i = 0; i < packed->blocks.count; i++) packed->blocks.items[i].is_raw = i % 5 == 4;
}
