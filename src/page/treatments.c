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
static const char *flag_of(const Conversion *conversion, Limit limit) {
    if (limit == LIMIT_NONE || limit == LIMIT_TARGET || conversion->packed.stock.count) return NULL;
    return limit_flag(limit_as_flagged(&conversion->budget, limit))->name;
}

static int frame_blob(Payload *payload, const Conversion *conversion, const FrameTreatment *frame) {
    static const char *const causes[] = {
        [HELD_BY_FPS] = "fps", [HELD_BY_TARGET] = "target", [HELD_BY_SIZE] = "size"};
    Buffer text = {.arena = arena_child(payload->arena)};
    Json json = {.out = &text};
    json_begin_inline_object(&json, NULL);
    json_int(&json, "ticks", frame->ticks);
    json_string(&json, "hold", causes[frame->hold]);
    json_bool(&json, "draft", frame->is_draft);
    json_string(&json, "flag", flag_of(conversion, frame->binding));
    json_begin_array(&json, "limbs");
    for (int i = 0; i < frame->limbs.count; i++) write_limb(&json, &frame->limbs.items[i]);
    json_end(&json);
    json_end(&json);
    int blob = payload_blob(payload, buffer_bytes(&text));
    arena_destroy(text.arena);
    return blob;
}

void page_write_treatments(Payload *payload, const Conversion *conversion, int animation) {
    const Treatments *frames = &conversion->treatments;
    json_begin_inline_array(&payload->json, "treatments");
    for (const FrameTreatment *frame = frames->items; frame < LIST_END(*frames); frame++) {
        if (frame->animation != animation) continue;
        int blob = frame_blob(payload, conversion, frame);
        for (int i = 0; i < frame->ticks; i++) json_int(&payload->json, NULL, blob);
    }
    json_end(&payload->json);
}
