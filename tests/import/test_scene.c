/* Options, size, anchors and skins. */
#include "workshop.h"

#include <unistd.h>

#define STILL(attributes) "><key><object folder='0' " attributes "/></key>"

static const char *standing(const char *timeline) {
    return project_with(animation_with("length='50'", "", timeline, NULL));
}

/* Two animations, "go" and "stop", in which "arm" is the first timeline and then the second. */
static const char *two_animations(void) {
    const char *arm = "name='arm'" STILL("file='0'"), *leg = "name='leg'" STILL("file='1'");
    return project_with(
        TEXT("%s%s", animation_with("length='50'", "", arm, leg, NULL),
             replaced(animation_with("length='100'", "", leg, arm, NULL), "'go'", "'stop'")));
}

static void a_stamp_sends_the_image_to_the_screen(void **state) {
    (void)state;
    options.scale = 2;
    const Scene *scene =
        build(standing(STILL("file='1' x='10' y='5' angle='90' scale_x='-1' a='3'")));
    const LimbInstance *instance = pose_of(scene, 0)->instances;
    Point pivot = affine_apply(instance->place, (Point){4, 16});
    Point top_right = affine_apply(instance->place, (Point){8, 0});
    assert_true(pivot.x == 20 && pivot.y == -10 && top_right.x == -12 && top_right.y == -2);
    assert_true(instance->alpha == 1);
    assert_int_equal(pose_of(build(standing(STILL("file='1' scale_y='0'"))), 0)->count, 0);
    assert_int_equal(pose_of(build(standing(STILL(""))), 0)->count, 0);
}

static void a_limb_has_one_id_across_animations(void **state) {
    (void)state;
    ADD(keep, "leg");
    ADD(keep, "leg");
    const Scene *scene = build(two_animations());
    const LimbInstance *go = pose_of(scene, 0)->instances,
                       *stop = scene->animations.items[1].poses->instances;
    assert_true(scene->limbs.count == 2 && go[0].limb == stop[1].limb &&
                go[1].limb == stop[0].limb);
    assert_true(scene->limbs.items[go[1].limb].kept == 0 &&
                scene->limbs.items[go[0].limb].kept == -1);
    assert_int_equal(scene->vocabulary.kept.count, 1);
}

static void options_apply_to_all_or_to_one(void **state) {
    (void)state;
    ADD(animations, "1");
    ADD(animations, "go");
    ADD(animations, "stop");
    ADD(hide, (Scoped){"go", "none"});
    ADD(hide, FOR_ALL("arm"));
    ADD(fps, (Scoped){"stop", "15"});
    ADD(fps, FOR_ALL("30"));
    ADD(pop, "all");
    ADD(loop, "go");
    ADD(mirror, "stop");
    const Scene *scene = build(two_animations());
    const SceneAnimation *stop = scene->animations.items, *go = stop + 1;
    assert_int_equal(scene->animations.count, 2);
    assert_string_equal(stop->track.name, "stop");
    assert_true(stop->poses->count == 1 && go->poses->count == 2 && stop->fps == 15 &&
                go->fps == 30);
    assert_true(stop->track.ending == ENDING_POP && stop->track.tick_count == 7);
    assert_true(go->track.ending == ENDING_LOOP && go->track.tick_count == 3);
    assert_true(stop->track.wants_mirror && !go->track.wants_mirror);
    options.animations.count = 1; /* the other options still name "go" */
    assert_int_equal(build(two_animations())->animations.count, 1);
}

static void hiding_a_bone_or_a_sub_entity_hides_what_it_holds(void **state) {
    (void)state;
    ADD(hide, FOR_ALL("hip"));
    const Scene *scene = build(everything());
    assert_contains(messages(), "using entity \"hero\"; --entity chooses another: \"pet\"");
    assert_true(scene->limbs.count == 1 && scene->vocabulary.boxes.count == 0);
    assert_string_equal(scene->limbs.items[0].name, "pet/fur");
    ADD(hide, FOR_ALL("pet"));
    assert_int_equal(build(everything())->images.count, 0);
    assert_contains(messages(), "the selected animations draw nothing");
}

static void assert_options_refused(s2s_kind kind, const char *complaint) {
    assert_refused(everything(), kind, complaint);
    options = options_default();
}

static void wrong_names_get_the_right_ones(void **state) {
    (void)state;
    options.entity = "her";
    assert_options_refused(S2S_KIND_INPUT, "no entity \"her\"; choose from \"hero\", \"pet\"");
    Names *animation_lists[] = {&options.animations, &options.loop, &options.pop, &options.mirror};
    for (int i = 0; i < COUNT_OF(animation_lists); i++) {
        *PUSH(arena, animation_lists[i]) = "run";
        assert_options_refused(S2S_KIND_INPUT, "no animation \"run\"; choose from \"go\"");
    }
    ADD(sticky, (Scoped){"run", "body"});
    assert_options_refused(S2S_KIND_INPUT, "no animation \"run\"");
    ADD(maps, "swop");
    assert_options_refused(S2S_KIND_INPUT, "no character map \"swop\"; choose from \"swap\"");
    ADD(keep, "hip");
    assert_options_refused(S2S_KIND_INPUT, "no limb \"hip\"; choose from \"body\", \"pet/fur\"");
    ADD(hide, FOR_ALL("tail"));
    assert_options_refused(S2S_KIND_INPUT, "no limb \"tail\"; choose from \"hip\", \"body\"");
    ADD(root_motion, FOR_ALL("root"));
    assert_options_refused(S2S_KIND_INPUT, "no bone \"root\"; choose from \"hip\"\n");
    ADD(maps, "swap");
    assert_refused(replaced(everything(), "target_file=\"1\"", "target_file=\"9\""), S2S_KIND_INPUT,
                   ":15: entity \"hero\": map \"swap\" shows file 9 of folder 0");
}

static void options_that_contradict_are_usage_errors(void **state) {
    (void)state;
    ADD(loop, "go");
    ADD(pop, "0");
    assert_options_refused(S2S_KIND_USAGE, "--loop and --pop both name");
    ADD(sticky, FOR_ALL("body"));
    ADD(root_motion, FOR_ALL("hip"));
    assert_options_refused(S2S_KIND_USAGE, "--sticky and --root-motion both apply");
    ADD(fps, FOR_ALL("0"));
    assert_options_refused(S2S_KIND_USAGE, "--fps takes a whole number from 1 to 60, not \"0\"");
    ADD(angles, FOR_ALL("long"));
    assert_options_refused(S2S_KIND_USAGE, "--angles takes shortest or spin");
    ADD(free_axis, FOR_ALL("z"));
    assert_options_refused(S2S_KIND_USAGE, "--free-axis takes x or y");
    for (int i = 0; i < 2; i++) ADD(skins, (SkinOption){.name = "red"});
    assert_options_refused(S2S_KIND_USAGE, "two skins are called \"red\"");
    for (int i = 0; i <= SCENE_MAX_SKINS; i++) ADD(skins, (SkinOption){.name = TEXT("s%d", i)});
    assert_options_refused(S2S_KIND_LIMIT, "the limit is 32 skins");
}

static void the_size_rule_picks_a_scale(void **state) {
    (void)state;
    const char *tall = standing(STILL("file='1' scale_y='11'"));
    assert_near(build(standing(STILL("file='1' scale_y='8'")))->scale, 1, 0);
    assert_string_equal(messages(), "");
    assert_near(build(tall)->scale, 0.5455, 0);
    assert_contains(messages(), "the first pose is 176 px tall; using --scale 0.5455");
    const char *pixel_art = replaced(tall, "<spriter_data", "<spriter_data pixel_mode='1'");
    assert_true(build(pixel_art)->pixel_art && build(pixel_art)->scale == 1);
    assert_near(build(replaced(pixel_art, "'11'", "'24'"))->scale, 0.25, 0);
    options.pixel_art = CHOICE_NO;
    assert_near(build(pixel_art)->scale, 0.5455, 0);
    options.height = 44;
    assert_near(build(tall)->scale, 0.25, 1e-9);
    SceneSize size;
    assert_true(scene_measure(arena, try_load(bytes_of(tall)), &options, &size, report));
    assert_true(size.width == 8 && size.height == 176 && size.scale == 0.25);
    unlink("blue.png");
    assert_false(scene_measure(arena, try_load(bytes_of(tall)), &options, &size, report));
    assert_contains(messages(), "\"blue.png\" (line 3): it is missing");
}

static void the_first_pose_that_shows_sets_the_size_whatever_is_selected(void **state) {
    (void)state;
    const char *fading = "><key><object folder='0' file='1' a='0'/></key>"
                         "<key time='10'><object folder='0' file='1'/></key>";
    const char *project =
        project_with(TEXT("%s%s", animation_with("length='100' looping='false'", "", fading, NULL),
                          animation_with("length='50'", "", STILL("file='0'"), NULL)));
    options.height = 32;
    ADD(animations, "1");
    assert_near(build(project)->scale, 2, 0);
    unlink("blue.png");
    assert_near(build(project)->scale, 4, 0);
    assert_contains(messages(), "some of its images cannot be read");
}

static void anchors_use_opaque_pixels_and_whole_steps(void **state) {
    (void)state;
    Image figure = image_create(arena, 30, 20); /* a post from (4, 2) to (8, 18), and a long arm */
    for (int i = 0; i < 30 * 20; i++) {
        int x = i % 30, y = i / 30;
        figure.pixels[i].a = x >= 4 && y >= 2 && y < 18 && (x < 8 || (y == 5 && x < 26)) ? 255 : 40;
    }
    write_image("red.png", figure);
    const char *project = standing(STILL("file='0' x='100' y='50'"));
    static const struct {
        Anchor anchor;
        Point corner;
    } anchors[] = {{ANCHOR_RIG, {100, -50}},
                   {ANCHOR_FEET, {-6, -18}},
                   {ANCHOR_CENTRE, {-15, -10}},
                   {ANCHOR_POINT, {-0.25F, -20}}};
    options.anchor_x = 100.25;
    options.anchor_y = 30;
    for (int i = 0; i < COUNT_OF(anchors); i++) {
        options.anchor = anchors[i].anchor;
        Affine place = pose_of(build(project), 0)->instances->place;
        assert_near(place.x, anchors[i].corner.x, 0);
        assert_near(place.y, anchors[i].corner.y, 0);
    }
    options.pixel_art = CHOICE_YES;
    assert_near(pose_of(build(project), 0)->instances->place.x, 0, 0);
}

static void a_limb_out_of_reach_suggests_a_scale(void **state) {
    (void)state;
    build(standing(STILL("file='0' x='4080'")));
    assert_refused(standing("name='kite'" STILL("file='0' x='4081'")), S2S_KIND_LIMIT,
                   "animation \"go\", tick 0: limb \"kite\" reaches past the limit of 4096 px from "
                   "the origin; give a smaller --scale");
}

static void add_skin(const char *map) {
    SkinOption *skin = PUSH(arena, &options.skins);
    skin->name = map;
    *PUSH(arena, &skin->maps) = map;
}

/* The instances that show with these skins worn, each with its own image in `art`. */
static Pose worn(const Scene *scene, unsigned skins, int tick) {
    const Pose *pose = pose_of(scene, tick);
    Pose shown = {NEW_ARRAY(arena, LimbInstance, pose->count), 0};
    for (int i = 0; i < pose->count; i++) {
        LimbInstance instance = pose->instances[i];
        const Art *art = &scene->arts.items[instance.art];
        Outfit outfit = {.image = art->image};
        for (int k = 0; k < art->outfit_count; k++)
            if (skins >> art->outfits[k].skin & 1) outfit = art->outfits[k];
        instance.art = outfit.image;
        instance.place =
            affine_compose(instance.place, (Affine){1, 0, 0, 1, outfit.offset.x, outfit.offset.y});
        if (outfit.image >= 0) shown.instances[shown.count++] = instance;
    }
    return shown;
}

static void assert_same_look(const Scene *skinned, unsigned skins, const Scene *mapped) {
    for (int tick = 0; tick < track_of(mapped, 0)->tick_count; tick++) {
        Pose a = worn(skinned, skins, tick), b = worn(mapped, 0, tick);
        assert_int_equal(a.count, b.count);
        for (int i = 0; i < a.count; i++) {
            assert_same_image(skinned->images.items[a.instances[i].art].image,
                              mapped->images.items[b.instances[i].art].image);
            assert_near(a.instances[i].place.x, b.instances[i].place.x, 1e-3);
            assert_near(a.instances[i].place.y, b.instances[i].place.y, 1e-3);
        }
    }
}

static void any_mix_of_skins_shows_what_the_same_maps_show(void **state) {
    (void)state;
    static const char *const maps[] = {"swap", "back", "bare"};
    const char *project =
        replaced(everything(), "</character_map>",
                 "</character_map><character_map name='back'>"
                 "<map folder='0' file='0' target_folder='0' target_file='0'/></character_map>"
                 "<character_map name='bare'><map folder='0' file='0'/></character_map>");
    options.height = 40;
    options.anchor = ANCHOR_FEET;
    for (int baked = 0; baked <= 1; baked++) {
        options.maps.count = 0;
        if (baked) ADD(maps, "bare");
        for (int i = 0; i < COUNT_OF(maps); i++) add_skin(maps[i]);
        const Scene *skinned = build(project);
        options.skins.count = 0;
        for (unsigned skins = 0; skins < 1 << COUNT_OF(maps); skins++) {
            options.maps.count = baked;
            for (int i = 0; i < COUNT_OF(maps); i++)
                if (skins >> i & 1) ADD(maps, maps[i]);
            assert_same_look(skinned, skins, build(project));
        }
    }
    options.maps.count = 0;
    add_skin("back");
    assert_int_equal(build(project)->arts.items[0].outfit_count, 0);
    assert_contains(messages(), "skin \"back\" changes nothing that is drawn");
}

static void bones_are_given_in_the_scenes_space(void **state) {
    (void)state;
    options.scale = 2;
    SceneBones bones = scene_bones(arena, build(everything()), 0, 0);
    assert_int_equal(bones.count, 1);
    assert_string_equal(bones.items->name, "hip");
    assert_true(bones.items->start.x == 5 && bones.items->start.y == -20 &&
                bones.items->end.x == 45);
    ADD(root_motion, FOR_ALL("hip"));
    assert_near(scene_bones(arena, build(everything()), 0, 12).items->start.x, 5, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_stamp_sends_the_image_to_the_screen),
        WORKSHOP_TEST(a_limb_has_one_id_across_animations),
        WORKSHOP_TEST(options_apply_to_all_or_to_one),
        WORKSHOP_TEST(hiding_a_bone_or_a_sub_entity_hides_what_it_holds),
        WORKSHOP_TEST(wrong_names_get_the_right_ones),
        WORKSHOP_TEST(options_that_contradict_are_usage_errors),
        WORKSHOP_TEST(the_size_rule_picks_a_scale),
        WORKSHOP_TEST(the_first_pose_that_shows_sets_the_size_whatever_is_selected),
        WORKSHOP_TEST(anchors_use_opaque_pixels_and_whole_steps),
        WORKSHOP_TEST(a_limb_out_of_reach_suggests_a_scale),
        WORKSHOP_TEST(any_mix_of_skins_shows_what_the_same_maps_show),
        WORKSHOP_TEST(bones_are_given_in_the_scenes_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
