#include "page/treatments.h"

#include "convert/limit_flags.h"

static void write_limb(Json *json, const Treatment *own) {
    static const char *const ways[] = {
        [DRAWN_NOT] = "not", [DRAWN_PLAIN] = "plain", [DRAWN_TURNED] = "turned"};
    json_begin_object(json, NULL);
    json_int(json, "limb", own->limb);
    json_string(json, "drawn", ways[own->drawn]);
    json_int(json, "part", own->part);
    json_int(json, "percent", round_int(100 * own->zoom));
    json_number(json, "distance", round_int(10 * own->distance) / 10.0);
    if (own->merged_rigid) json_bool(json, "rigid", true);
    if (own->denied_matrix) json_bool(json, "denied", true);
    if (own->aimed) json_bool(json, "aimed", true);
    if (own->dithered) json_bool(json, "dithered", true);
    if (own->hardened) json_bool(json, "hardened", true);
    json_end(json);
}

/* NULL for a limit that has no flag. */
static const char *flag_of(const Budget *budget, Limit limit) {
    if (limit == LIMIT_NONE || limit == LIMIT_TARGET) return NULL;
    return limit_flag(limit_as_flagged(budget, limit))->name;
}

static int frame_blob(Payload *payload, const PageSource *source, const FrameTreatment *frame) {
    static const char *const causes[] = {
        [HELD_BY_FPS] = "fps", [HELD_BY_TARGET] = "target", [HELD_BY_SIZE] = "size"};
    Buffer text = {.arena = arena_child(payload->arena)};
    Json json = {.out = &text};
    json_begin_inline_object(&json, NULL);
    json_int(&json, "ticks", frame->ticks);
    json_string(&json, "hold", causes[frame->hold]);
    json_bool(&json, "draft", frame->is_draft);
    json_string(&json, "flag", flag_of(source->budget, frame->binding));
    json_begin_array(&json, "limbs");
    for (int i = 0; i < frame->limb_count; i++)
        write_limb(&json, &source->treatments.limbs.items[frame->first_limb + i]);
    json_end(&json);
    json_end(&json);
    int blob = payload_blob(payload, buffer_bytes(&text));
    arena_destroy(text.arena);
    return blob;
}

void page_write_treatments(Payload *payload, const PageSource *source, int animation) {
    json_begin_inline_array(&payload->json, "treatments");
    for (int f = 0; f < source->treatments.frames.count; f++) {
        const FrameTreatment *frame = &source->treatments.frames.items[f];
        if (frame->animation != animation) continue;
        int blob = frame_blob(payload, source, frame);
        for (int i = 0; i < frame->ticks; i++) json_int(&payload->json, NULL, blob);
    }
    json_end(&payload->json);
}
