#include "page/character.h"

#include "format/chunks.h"
#include "job/figures.h"
#include "page/ticks.h"
#include "page/treatments.h"

static void write_outfits(TickWriter *writer, const PreviewClip *clip, const Outfits *outfits) {
    Json *json = &writer->payload->json;
    Stage *stage = &writer->stage;
    json_begin_array(json, "outfits");
    for (int i = 0; i < outfits->count; i++) {
        json_begin_object(json, NULL);
        stage->skins = outfits->items[i];
        stage->view.flip = true;
        ticks_write(writer, "mirrored", clip, tick_sprites);
        stage->view.flip = false;
        ticks_write(writer, "sprites", clip, tick_sprites);
        if (clip->posed >= 0) ticks_write(writer, "brushes", clip, tick_brushes);
        json_end(json);
    }
    json_end(json);
}

static void write_bounds(Json *json, Rect bounds) {
    json_begin_inline_object(json, "bounds");
    json_int(json, "left", bounds.left);
    json_int(json, "top", bounds.top);
    json_int(json, "right", bounds.right);
    json_int(json, "bottom", bounds.bottom);
    json_end(json);
}

static void write_costs(TickWriter *writer, const PreviewClip *clip) {
    Json *json = &writer->payload->json;
    const AnimationCost *costs =
        playback_measure_ticks(writer->payload->arena, writer->stage.playback, clip->played);
    json_begin_inline_array(json, "costs");
    for (const AnimationCost *cost = costs; cost < costs + clip->ticks; cost++) {
        json_begin_object(json, NULL);
        json_int(json, "objs", cost->objs);
        json_int(json, "matrices", cost->matrices);
        json_int(json, "line_cycles", cost->line_cycles);
        json_int(json, "upload_bytes", cost->upload_bytes);
        json_int(json, "decode_time", cost->decode_time);
        json_end(json);
    }
    json_end(json);
}

static void write_scores(Json *json, const AnimationScore *score, int ticks) {
    json_begin_inline_object(json, "score");
    json_number(json, "psnr", score_psnr(&score->score));
    json_int(json, "pictures_shown", score->pictures_shown);
    json_int(json, "pictures_wanted", score->pictures_wanted);
    json_begin_array(json, "ticks");
    for (int tick = 0; tick < ticks; tick++)
        json_number(json, NULL, score_psnr(&score->ticks[tick]));
    json_end(json);
    json_end(json);
}

static void write_animation(TickWriter *writer, const PreviewClip *clip, const Outfits *outfits,
                            const ClipReview *review) {
    Json *json = &writer->payload->json;
    json_begin_object(json, NULL);
    json_string(json, "name", clip->name);
    json_int(json, "ticks", clip->ticks);
    json_string(json, "ending", figures_ending_name(clip->ending));
    json_bool(json, "reflected", clip->is_copy);
    write_outfits(writer, clip, outfits);
    write_bounds(json, review->bounds);
    write_costs(writer, clip);
    ticks_write(writer, "track", clip, tick_track);
    if (clip->posed >= 0) {
        ticks_write(writer, "bones", clip, tick_bones);
        write_scores(json, &review->score,
                     writer->stage.scene->animations.items[clip->posed].track.tick_count);
        page_write_treatments(writer->payload, &writer->character->source, clip->posed);
    }
    json_end(json);
}

static void write_chunks(Payload *payload, Bytes spr) {
    Json *json = &payload->json;
    ChunkFile file;
    chunks_try_read(payload->arena, spr, &file); /* it has been played, so it has chunks */
    const Chunk *palette = chunks_find(&file, "CMAP");
    json_int(json, "palette", payload_blob(payload, palette ? palette->items : (Bytes){0}));
    json_begin_array(json, "chunks");
    for (const Chunk *chunk = file.chunks.items; chunk < LIST_END(file.chunks); chunk++) {
        json_begin_inline_object(json, NULL);
        json_string(json, "tag", chunk->tag);
        json_int(json, "bytes", (long long)chunk->whole.size);
        json_end(json);
    }
    json_end(json);
}

static void write_figures(Payload *payload, const PageCharacter *character) {
    Figures figures = figures_measure(payload->arena, character->stage.playback);
    Buffer text = {.arena = payload->arena};
    figures_json(&text, &figures, character->source.budget);
    json_int(&payload->json, "figures", payload_blob(payload, buffer_bytes(&text)));
}

void page_write_character(Payload *payload, const PageCharacter *character, const Review *review) {
    Json *json = &payload->json;
    const Stage *stage = &character->stage;
    const Scene *scene = stage->scene;
    json_begin_object(json, NULL);
    json_string(json, "name", character->source.name);
    write_figures(payload, character);
    write_chunks(payload, character->source.spr);
    json_begin_inline_array(json, "limbs");
    for (int i = 0; scene && i < scene->limbs.count; i++)
        json_string(json, NULL, scene->limbs.items[i].name);
    json_end(json);
    if (scene) json_number(json, "psnr", score_psnr(&review->score));
    json_begin_inline_array(json, "outfits");
    for (int i = 0; i < review->outfits.count; i++) json_int(json, NULL, review->outfits.items[i]);
    json_end(json);
    TickWriter writer = {payload, character, *stage, {.arena = payload->arena}};
    json_begin_array(json, "animations");
    for (int i = 0; i < stage->clips.count; i++)
        write_animation(&writer, &stage->clips.items[i], &review->outfits, &review->clips[i]);
    json_end(json);
    json_end(json);
}
