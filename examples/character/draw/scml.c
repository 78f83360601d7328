#include "scml.h"

#include "timelines.h"

static const char *const tag_names[TAG_COUNT] = {
    [TAG_AIRBORNE] = "airborne", [TAG_DODGING] = "dodging"};

void scml_write_file(Buffer *out, int id, const char *path, const Painting *painting) {
    int width = painting->image.width, height = painting->image.height;
    buffer_printf(out,
                  "\t\t<file id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\" pivot_x=\"%g\" "
                  "pivot_y=\"%g\"/>\n",
                  id, path, width, height, (double)painting->pivot_x / width,
                  1 - (double)painting->pivot_y / height);
}

static void write_folder(Buffer *out, const Outfit *outfit, int folder) {
    buffer_printf(out, "\t<folder id=\"%d\" name=\"%s\">\n", folder, outfit->name);
    for (int art = 0, id = 0; art < ART_COUNT; art++)
        if (outfit->files[art].path)
            scml_write_file(out, id++, outfit->files[art].path, &outfit->files[art].painting);
    buffer_puts(out, "\t</folder>\n");
}

static void write_map(Buffer *out, const Outfit *outfit, int folder) {
    buffer_printf(out, "\t\t<character_map id=\"%d\" name=\"%s\">\n", folder - 1, outfit->name);
    for (int art = 0, id = 0; art < ART_COUNT; art++)
        if (outfit->files[art].path)
            buffer_printf(
                out,
                "\t\t\t<map folder=\"0\" file=\"%d\" target_folder=\"%d\" target_file=\"%d\"/>\n",
                art, folder, id++);
    buffer_puts(out, "\t\t</character_map>\n");
}

static void write_cues(Buffer *out, const Clip *clip, int sound_folder) {
    if (clip->event) {
        buffer_printf(out, "\t\t\t<eventline id=\"0\" name=\"%s\">\n", clip->event);
        for (int i = 0; i < clip->event_count; i++)
            buffer_printf(out, "\t\t\t\t<key id=\"%d\" time=\"%d\"/>\n", i, clip->event_times[i]);
        buffer_puts(out, "\t\t\t</eventline>\n");
    }
    if (clip->swish_time)
        buffer_printf(out,
                      "\t\t\t<soundline id=\"0\" name=\"swish\">\n"
                      "\t\t\t\t<key id=\"0\" time=\"%d\"><object folder=\"%d\" file=\"0\" "
                      "volume=\"0.8\"/></key>\n"
                      "\t\t\t</soundline>\n",
                      clip->swish_time, sound_folder);
}

static void write_meta(Buffer *out, const Clip *clip) {
    if (!clip->tag && !clip->damage) return;
    buffer_puts(out, "\t\t\t<meta>\n");
    if (clip->tag)
        buffer_printf(out,
                      "\t\t\t\t<tagline>\n"
                      "\t\t\t\t\t<key id=\"0\" time=\"0\"/>\n"
                      "\t\t\t\t\t<key id=\"1\" time=\"%d\"><tag id=\"0\" t=\"%d\"/></key>\n"
                      "\t\t\t\t\t<key id=\"2\" time=\"%d\"/>\n"
                      "\t\t\t\t</tagline>\n",
                      clip->tag_from, clip->tag - 1, clip->tag_until);
    if (clip->damage)
        buffer_printf(out,
                      "\t\t\t\t<varline id=\"0\" def=\"0\">\n"
                      "\t\t\t\t\t<key id=\"0\" time=\"0\" val=\"%d\"/>\n"
                      "\t\t\t\t</varline>\n",
                      clip->damage);
    buffer_puts(out, "\t\t\t</meta>\n");
}

static void write_entity(Buffer *out, const Outfit *outfits, int outfit_count) {
    buffer_puts(out, "\t<entity id=\"0\" name=\"fenn\">\n");
    for (int i = 0; i < BONE_COUNT; i++)
        buffer_printf(out, "\t\t<obj_info name=\"%s\" type=\"bone\" w=\"%g\" h=\"10\"/>\n",
                      bones[i].name, bones[i].length);
    buffer_printf(out,
                  "\t\t<obj_info name=\"" BLADE_NAME "\" type=\"box\" w=\"%d\" h=\"%d\" "
                  "pivot_x=\"0\" pivot_y=\"0\"/>\n",
                  BLADE_WIDTH, BLADE_HEIGHT);
    buffer_puts(out, "\t\t<var_defs>\n"
                     "\t\t\t<i id=\"0\" name=\"damage\" type=\"int\" default=\"0\"/>\n"
                     "\t\t</var_defs>\n");
    for (int i = 1; i < outfit_count; i++) write_map(out, &outfits[i], i);
    for (int i = 0; i < clip_count; i++) {
        buffer_printf(out,
                      "\t\t<animation id=\"%d\" name=\"%s\" length=\"%d\" interval=\"%d\"%s>\n", i,
                      clips[i].name, clips[i].length, clips[i].step,
                      clips[i].looping ? "" : " looping=\"false\"");
        timelines_write(out, &clips[i]);
        write_cues(out, &clips[i], outfit_count);
        write_meta(out, &clips[i]);
        buffer_puts(out, "\t\t</animation>\n");
    }
    buffer_puts(out, "\t</entity>\n");
}

Bytes scml_write(Arena *arena, const Outfit *outfits, int outfit_count) {
    Buffer out = {.arena = arena};
    buffer_puts(&out, SCML_OPENING);
    for (int i = 0; i < outfit_count; i++) write_folder(&out, &outfits[i], i);
    buffer_printf(&out,
                  "\t<folder id=\"%d\" name=\"sounds\">\n"
                  "\t\t<file id=\"0\" type=\"sound\" name=\"" SWISH_PATH "\"/>\n"
                  "\t</folder>\n"
                  "\t<tag_list>\n",
                  outfit_count);
    for (int tag = TAG_NONE + 1; tag < TAG_COUNT; tag++)
        buffer_printf(&out, "\t\t<i id=\"%d\" name=\"%s\"/>\n", tag - 1, tag_names[tag]);
    buffer_puts(&out, "\t</tag_list>\n");
    write_entity(&out, outfits, outfit_count);
    buffer_puts(&out, "</spriter_data>\n");
    return buffer_bytes(&out);
}
