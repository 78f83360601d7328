#include "page/page.h"

#include "base/file.h"
#include "base/paths.h"
#include "exporters/png/png.h"
#include "page/character.h"
#include "page/group.h"
#include "page/html.h"

bool page_is_named_by(const char *path) {
    return path_has_extension(path, ".html") || path_has_extension(path, ".htm");
}

bool page_add(Arena *arena, Page *page, const PageSource *source, Report *report) {
    /* The page switches between the views itself, so its stage has both sides and no overlay. */
    ViewOptions view = *page->view;
    view.compare = source->scene != NULL;
    view.ideal = false;
    view.overlays = 0;
    PageCharacter *character = PUSH(arena, &page->characters);
    character->source = *source;
    return stage_create(arena, source->playback, source->scene, &view, &character->stage, report);
}

static void write_pair(Json *json, const char *key, Pair pair) {
    if (!pair.given) return;
    json_begin_inline_array(json, key);
    json_int(json, NULL, pair.x);
    json_int(json, NULL, pair.y);
    json_end(json);
}

static const char *background_text(Arena *arena, Background background) {
    Rgba colour = background.colour;
    if (background.kind == BACKGROUND_NONE) return "none";
    return background.kind == BACKGROUND_COLOUR
               ? arena_printf(arena, "#%02x%02x%02x", colour.r, colour.g, colour.b)
               : NULL;
}

static void write_view(Payload *payload, const Page *page) {
    Json *json = &payload->json;
    const ViewOptions *view = page->view;
    const Stage *first = &page->characters.items[0].stage;
    json_begin_object(json, "view");
    json_string(json, "animation", page->first_animation);
    json_string(json, "mode", view->compare ? "both" : view->ideal ? "ideal" : "console");
    json_int(json, "zoom", view->zoom);
    json_string(json, "background", background_text(payload->arena, view->background));
    if (first->backdrop.width)
        json_string(json, "backdrop",
                    html_data_url(payload->arena, "image/png",
                                  encode_png(payload->arena, first->backdrop)));
    write_pair(json, "canvas", view->canvas);
    write_pair(json, "origin", view->origin);
    json_begin_inline_array(json, "skins");
    for (int i = 0; i < first->vocabulary->skins.count; i++)
        if (first->skins >> i & 1) json_string(json, NULL, first->vocabulary->skins.items[i]);
    json_end(json);
    json_bool(json, "mirror", view->flip);
    json_bool(json, "follow", view->follow);
    json_bool(json, "bones", view->overlays & OVERLAY_BONES);
    json_bool(json, "objs", view->overlays & OVERLAY_OBJS);
    json_bool(json, "onion", view->overlays & OVERLAY_ONION);
    json_bool(json, "boxes", view->overlays & OVERLAY_BOXES);
    json_bool(json, "atlas", view->atlas);
    json_end(json);
}

static void write_messages(Json *json, const char *key, const Messages *messages,
                           s2s_severity severity) {
    json_begin_inline_array(json, key);
    for (int i = 0; i < messages->count; i++)
        if (messages->items[i].severity == severity)
            json_string(json, NULL, messages->items[i].text);
    json_end(json);
}

static Bytes encode_data(Arena *arena, const Page *page) {
    Buffer text = {.arena = arena};
    Payload payload = {arena, {.out = &text}, {.arena = arena}};
    Json *json = &payload.json;
    json_begin_object(json, NULL);
    json_string(json, "title", page->title);
    json_int(json, "revision", page->revision);
    write_view(&payload, page);
    write_messages(json, "warnings", &page->messages, S2S_WARNING);
    write_messages(json, "notes", &page->messages, S2S_NOTE);
    const Review *reviews = page_review(arena, page);
    json_begin_array(json, "characters");
    for (int i = 0; i < page->characters.count; i++)
        page_write_character(&payload, &page->characters.items[i], &reviews[i]);
    json_end(json);
    if (page->group.group) page_write_group(&payload, &page->group);
    json_end(json);
    return payload_encode(&payload);
}

Bytes page_encode(Arena *arena, const Page *page) {
    Arena *scratch = arena_child(arena);
    Bytes html = html_assemble(arena, encode_data(scratch, page));
    arena_destroy(scratch);
    return html;
}

bool page_write_status(Arena *arena, const char *page_path, const PageStatus *status,
                       Report *report) {
    Buffer out = {.arena = arena};
    Json json = {.out = &out};
    buffer_puts(&out,
                "// Written by scml2spr --watch for the page beside it. It is safe to delete.\n"
                "window.scml2sprStatus = ");
    json_begin_object(&json, NULL);
    json_int(&json, "revision", status->revision);
    json_bool(&json, "working", status->is_working);
    write_messages(&json, "errors", &status->messages, S2S_ERROR);
    json_end(&json);
    return file_write(arena, arena_printf(arena, "%s.watch.js", page_path), buffer_bytes(&out),
                      report);
}
