/* What a DragonBones project gives the game: skins, boxes, events, and its size. */
#include "skeletons.h"

#include "raster/ideal.h"

#define ROOT_MOVES(to)                                                                             \
    "'bone':[{'name':'root','translateFrame':[{'duration':10,'tweenEasing':0},{'duration':0," to   \
    "}]}]"

static Image picture(const Scene *scene, int tick, uint32_t skins) {
    return ideal_render(arena, ideal_create(arena, scene), *pose_of(scene, tick), skins,
                        (Rect){-32, -32, 32, 32});
}

static void switch_to(const char *skin) {
    SkinOption *option = PUSH(arena, &options.skins);
    option->name = skin;
    *PUSH(arena, &option->maps) = skin;
}

static void a_skin_replaces_only_the_slots_that_it_lists(void **state) {
    (void)state;
    const char *skeleton =
        SKELETON(.slots = "{'name':'limb','parent':'root'},{'name':'twin','parent':'root'},"
                          "{'name':'hat','parent':'root'}",
                 .skin = "{'name':'twin','display':[{'name':'red'}]}",
                 .skins = "{'name':'cold','slot':[{'name':'limb','display':[{'name':'blue'}]},"
                          "{'name':'hat','display':[{'name':'blue'}]}]},"
                          "{'name':'bare','slot':[{'name':'limb','display':[]}]}");
    posed(skeleton, 0);
    assert_string_equal(posed_images(), "limb=red twin=red ");
    ADD(maps, "cold");
    posed(skeleton, 0);
    assert_string_equal(posed_images(), "limb=blue twin=red hat=blue ");
    ADD(maps, "bare");
    posed(skeleton, 0);
    assert_string_equal(posed_images(), "twin=red hat=blue ");
}

/* The skin has a mesh of its own, and an image that it places differently. */
static void a_switched_skin_looks_as_it_does_baked_in(void **state) {
    (void)state;
    const char *skeleton =
        replaced(every_armature_feature(), "[{\"name\": \"red\"}]",
                 "[{\"name\": \"red\", \"transform\": {\"y\": 5, \"skX\": 30}}]");
    options.pixel_art = CHOICE_NO;
    Image plain = picture(build(skeleton), 4, 0);
    ADD(maps, "cold");
    Image baked = picture(build(skeleton), 4, 0);
    assert_true(memcmp(plain.pixels, baked.pixels, sizeof(Rgba) * 64 * 64) != 0);
    options.maps.count = 0;
    switch_to("cold");
    const Scene *scene = build(skeleton);
    assert_same_image(picture(scene, 4, 0), plain);
    assert_same_image(picture(scene, 4, 1), baked);
}

static void a_skin_cannot_switch_a_box(void **state) {
    (void)state;
    switch_to("cold");
    build(SKELETON(
            .skins =
                "{'name':'cold','slot':[{'name':'limb','display':[{'type':'boundingBox'}]}]}"));
    assert_contains(messages(), "--skin changes only images and meshes");
}

static void every_shape_of_bounding_box_gives_its_upright_bounds(void **state) {
    (void)state;
    static const struct {
        const char *shape;
        Rect bounds;
    } boxes[] = {{"'width':20,'height':10,'transform':{'skX':90,'skY':90}", {-5, -10, 5, 10}},
                 {"'subType':'ellipse','width':20,'height':20,'transform':{'skX':45,'skY':45}",
                  {-10, -10, 10, 10}},
                 {"'subType':'polygon','vertices':[1,2,9,2,1,30]", {1, 2, 9, 30}}};
    for (int i = 0; i < COUNT_OF(boxes); i++) {
        const Scene *scene =
            build(SKELETON(.displays = TEXT("{'type':'boundingBox',%s}", boxes[i].shape),
                           .keys = "'slot':[{'name':'limb','displayFrame':[{},{'value':-1}]}]"));
        const TrackTick *ticks = track_of(scene, 0)->ticks;
        assert_string_equal(scene->vocabulary.boxes.items[0], "limb");
        assert_memory_equal(&ticks[5].boxes->bounds, &boxes[i].bounds, sizeof(Rect));
        assert_true(ticks[5].boxes->present && !ticks[6].boxes->present);
    }
}

/* "name@tick " for each event, and "name~tick " for each sound. */
static const char *firings(const Scene *scene) {
    Buffer out = {.arena = arena};
    const Track *track = track_of(scene, 0);
    for (int n = 0; n < track->tick_count; n++)
        for (const Cue *cue = track->ticks[n].cues;
             cue < track->ticks[n].cues + track->ticks[n].cue_count; cue++)
            if (cue->kind == CUE_EVENT)
                buffer_printf(&out, "%s@%d ", scene->vocabulary.events.items[cue->id], n);
            else
                buffer_printf(&out, "%s~%d ", scene->vocabulary.sounds.items[cue->id], n);
    return buffer_text(&out);
}

static void events_and_sounds_fire_once_in_each_play(void **state) {
    (void)state;
    static const char keys[] =
        "'frame':[{'duration':2,'event':'a'},{'duration':3,'sound':'b','events':[{'name':'c'}]},"
        "{'actions':[{'type':10,'name':'d'},{'type':11,'name':'e'}]}],"
        "'bone':[{'name':'root','frame':[{'duration':9},{'event':'f'}]}]";
    assert_string_equal(firings(build(SKELETON(.keys = keys))), "a@0 c@12 b~12 d@30 e~30 f@54 ");
    assert_string_equal(firings(build(SKELETON(.keys = "'playTimes':2,'frame':[{'event':'a'}]"))),
                        "a@0 a@60 ");
}

static void a_nested_armatures_events_fire_while_it_shows(void **state) {
    (void)state;
    const char *pet = ARMATURE(.name = "pet", .members = "'frameRate':50",
                               .keys = "'playTimes':0,'frame':[{'duration':5},{'event':'yap'}]");
    const char *hero =
        ARMATURE(.displays = "{'type':'armature','name':'pet'}",
                 .keys = "'slot':[{'name':'limb','displayFrame':"
                         "[{'duration':2,'value':-1},{'duration':4},{'value':-1}]}]");
    const char *skeleton = skeleton_text(TEXT("%s,%s", hero, pet));
    assert_string_equal(firings(build(skeleton)), "yap@18 yap@30 ");
    ADD(hide, FOR_ALL("limb"));
    assert_string_equal(firings(build(skeleton)), "");
}

static void an_additive_slot_is_translucent_where_it_is_dark(void **state) {
    (void)state;
    write_image("red.png", solid_image(4, 4, (Rgba){102, 51, 0, 255}));
    const Scene *scene =
        build(SKELETON(.slots = "{'name':'limb','parent':'root','blendMode':'add'}"));
    assert_same_image(scene->images.items[0].image, solid_image(4, 4, (Rgba){255, 127, 0, 102}));
    assert_contains(messages(), "slot \"limb\" adds its light to what is behind");
    build(SKELETON(.slots = "{'name':'limb','parent':'root','blendMode':'multiply'}"));
    assert_contains(messages(), "has a blend mode that the console lacks");
}

static void an_effect_that_opens_on_nothing_is_sized_at_its_peak(void **state) {
    (void)state;
    static const char swelling[] =
        "'bone':[{'name':'root','scaleFrame':[{'duration':4,'tweenEasing':0,'x':0,'y':0},"
        "{'duration':2,'x':24,'y':24},{}]}]";
    assert_near(build(SKELETON(.keys = swelling))->scale, 0.5, 1e-9);
}

static void a_bone_may_share_its_name_with_a_slot(void **state) {
    (void)state;
    const char *skeleton = SKELETON(.slots = "{'name':'limb','parent':'limb'}",
                                    .bones = "{'name':'root'},{'name':'limb','parent':'root'}",
                                    .keys = ROOT_MOVES("'x':60"));
    ADD(root_motion, FOR_ALL("limb"));
    ADD(aim, "limb");
    const Scene *scene = build(skeleton);
    assert_int_equal(track_of(scene, 0)->ticks[7].move_x, 1);
    assert_int_equal(track_of(scene, 0)->ticks[7].aims->limbs, 3);
    assert_true(scene->limbs.items[0].is_aimed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_skin_replaces_only_the_slots_that_it_lists),
        WORKSHOP_TEST(a_switched_skin_looks_as_it_does_baked_in),
        WORKSHOP_TEST(a_skin_cannot_switch_a_box),
        WORKSHOP_TEST(every_shape_of_bounding_box_gives_its_upright_bounds),
        WORKSHOP_TEST(events_and_sounds_fire_once_in_each_play),
        WORKSHOP_TEST(a_nested_armatures_events_fire_while_it_shows),
        WORKSHOP_TEST(an_additive_slot_is_translucent_where_it_is_dark),
        WORKSHOP_TEST(an_effect_that_opens_on_nothing_is_sized_at_its_peak),
        WORKSHOP_TEST(a_bone_may_share_its_name_with_a_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
