/* DragonBones' rules, each on a rig whose pose can be worked out by hand. */
#include "skeletons.h"

/* Where a bone's origin and its two unit steps are, with y down. */
static void assert_bone(const char *name, Vector origin, Vector x, Vector y) {
    const Placed *bone = posed_bone(name);
    assert_at(placed_point(bone, 0, 0), origin.x, origin.y);
    assert_at(placed_point(bone, 1, 0), origin.x + x.x, origin.y + x.y);
    assert_at(placed_point(bone, 0, -1), origin.x + y.x, origin.y + y.y);
}

static const char *root_keys(const char *keys, const char *timing) {
    return SKELETON(.keys = TEXT("'bone':[{'name':'root',%s}]%s", keys, timing));
}

static double root_x(const char *skeleton, double time) {
    posed(skeleton, time);
    return posed_bone("root")->world.x;
}

/* Clockwise, as in the file. */
static double root_angle(const char *skeleton, double time) {
    posed(skeleton, time);
    return degrees_reduced(-posed_bone("root")->world.angle);
}

static void keys_add_to_the_setup_pose_and_scale_multiplies(void **state) {
    (void)state;
    static const char bones[] =
        "{'name':'root','transform':{'x':1,'y':2,'skX':90,'skY':60,'scX':2}}";
    posed(SKELETON(.bones = bones,
                   .keys =
                       "'bone':[{'name':'root','translateFrame':[{'x':10,'y':20}],"
                       "'rotateFrame':[{'rotate':30,'skew':15}],'scaleFrame':[{'x':3,'y':2}]}]"),
          0);
    assert_bone("root", (Vector){11, 22}, (Vector){0, 6}, (Vector){-sqrt(2), -sqrt(2)});
    posed(SKELETON(.bones = bones, .keys = "'bone':[{'name':'root','frame':[{'transform':"
                                           "{'x':10,'y':20,'skX':45,'skY':30,'scX':3,'scY':2}}]}]"),
          0);
    assert_bone("root", (Vector){11, 22}, (Vector){0, 6}, (Vector){-sqrt(2), -sqrt(2)});
}

/* The child is listed first, is 5 along its parent, and is turned a quarter turn. */
static const char *family(const char *parent, const char *flags) {
    return SKELETON(.bones = TEXT("{'name':'child','parent':'root',%s'transform':{'x':5,'skX':90,"
                                  "'skY':90}},{'name':'root','transform':{%s}}",
                                  flags, parent));
}

static void a_child_inherits_what_its_flags_say(void **state) {
    (void)state;
    static const char parent[] = "'x':1,'skX':90,'skY':90,'scX':2,'scY':3";
    posed(family(parent, ""), 0);
    assert_bone("child", (Vector){1, 10}, (Vector){-3, 0}, (Vector){0, -2});
    posed(family(parent, "'inheritRotation':false,"), 0);
    assert_bone("child", (Vector){1, 10}, (Vector){0, 2}, (Vector){-3, 0});
    posed(family(parent, "'inheritScale':0,"), 0);
    assert_bone("child", (Vector){1, 10}, (Vector){-1, 0}, (Vector){0, -1});
    posed(family(parent, "'inheritScale':'false','inheritRotation':'false',"), 0);
    assert_bone("child", (Vector){1, 10}, (Vector){0, 1}, (Vector){-1, 0});
    posed(family(parent, "'inheritTranslation':false,"), 0);
    assert_bone("child", (Vector){5, 0}, (Vector){-3, 0}, (Vector){0, -2});
}

static void a_mirrored_parent_mirrors_its_child_since_version_5(void **state) {
    (void)state;
    const char *mirrored = family("'scX':-1", "'inheritScale':false,");
    posed(mirrored, 0);
    assert_bone("child", (Vector){-5, 0}, (Vector){0, 1}, (Vector){1, 0});
    posed(family("'scX':-1", "'inheritScale':false,'inheritReflection':false,"), 0);
    assert_bone("child", (Vector){-5, 0}, (Vector){0, 1}, (Vector){-1, 0});
    posed(replaced(family("'scY':-1", "'inheritScale':false,"), "5.5", "4.5"), 0);
    assert_bone("child", (Vector){5, 0}, (Vector){0, 1}, (Vector){-1, 0});
    posed(family("'scY':-1", "'inheritScale':false,"), 0);
    assert_bone("child", (Vector){5, 0}, (Vector){0, -1}, (Vector){-1, 0});
}

static void each_easing_has_its_shape(void **state) {
    (void)state;
    static const struct {
        const char *easing;
        double at_a_quarter;
    } easings[] = {{"", 0},
                   {",'tweenEasing':null", 0},
                   {",'tweenEasing':'NaN'", 0},
                   {",'tweenEasing':0", 25},
                   {",'tweenEasing':-1", 6.25},
                   {",'tweenEasing':0.5", 34.375},
                   {",'tweenEasing':2", 14.6447},
                   /* These are u cubed, whole and in two pieces, at the third of twelve steps. */
                   {",'tweenEasing':0,'curve':[0.33333,0,0.66667,0]", 1.5625},
                   {",'curve':[0.16667,0,0.33333,0,0.5,0.125,0.66667,0.25,0.83333,0.5]", 1.5625}};
    for (int i = 0; i < COUNT_OF(easings); i++) {
        const char *keys =
            TEXT("'translateFrame':[{'duration':10%s},{'duration':0,'x':100}]", easings[i].easing);
        assert_near(root_x(root_keys(keys, ""), 250), easings[i].at_a_quarter, 0.002);
    }
}

static void the_last_key_leads_back_except_on_the_final_play(void **state) {
    (void)state;
    static const char keys[] =
        "'translateFrame':[{'duration':5,'tweenEasing':0},{'tweenEasing':0,'x':100}]";
    assert_near(root_x(root_keys(keys, ",'playTimes':0"), 900), 20, 1e-6);
    assert_near(root_x(root_keys(keys, ""), 900), 100, 1e-6);
    assert_near(root_x(root_keys(keys, ",'playTimes':2"), 900), 20, 1e-6);
    assert_near(root_x(root_keys(keys, ",'playTimes':2"), 1900), 100, 1e-6);
    assert_int_equal(track_of(build(root_keys(keys, ",'playTimes':2")), 0)->tick_count, 121);
    ADD(loop, "go");
    assert_near(root_x(root_keys(keys, ""), 900), 20, 1e-6);
}

static void animations_and_timelines_have_their_own_speeds(void **state) {
    (void)state;
    static const char ramp[] =
        "'translateFrame':[{'duration':10,'tweenEasing':0},{'duration':0,'x':100}]";
    assert_near(root_x(root_keys(ramp, ",'scale':4"), 1000), 25, 1e-6);
    assert_near(root_x(root_keys(TEXT("%s,'scale':2", ramp), ""), 600), 30, 1e-6);
    assert_near(root_x(root_keys(TEXT("%s,'offset':0.7", ramp), ",'playTimes':0"), 600), 30, 1e-6);
    const char *quicker =
        SKELETON(.keys = TEXT("'bone':[{'name':'root',%s}]", ramp), .members = "'frameRate':20");
    assert_near(root_x(quicker, 100), 20, 1e-6);
}

static const char *turning(int to, int turns) {
    return root_keys(TEXT("'rotateFrame':[{'duration':10,'tweenEasing':0,'clockwise':%d},"
                          "{'duration':0,'rotate':%d}]",
                          turns, to),
                     "");
}

static void a_turn_is_short_unless_it_is_forced(void **state) {
    (void)state;
    assert_near(root_angle(turning(280, 0), 250), 340, 1e-6);
    assert_near(root_angle(turning(40, 1), 250), 10, 1e-6);
    assert_near(root_angle(turning(-40, 1), 250), 80, 1e-6);
    assert_near(root_angle(turning(40, 2), 250), 100, 1e-6);
    assert_near(root_angle(turning(40, -1), 250), 280, 1e-6);
    ADD(angles, FOR_ALL("shortest"));
    assert_near(root_angle(turning(40, -1), 250), 10, 1e-6);
}

/* Two bones of length 5 along the x axis. Their target is listed after them. */
static const char *reaching(const char *root, const char *goal, const char *ik, const char *keys) {
    return SKELETON(.bones =
                        TEXT("{'name':'root','transform':{%s}},{'name':'thigh','parent':'root'},"
                             "{'name':'shin','parent':'thigh','length':5,'transform':{'x':5}},"
                             "{'name':'goal','transform':{%s}}",
                             root, goal),
                    .members = TEXT("'ik':[{'name':'leg','bone':'shin','target':'goal'%s}]", ik),
                    .keys = keys);
}

static void assert_shin(double knee_x, double knee_y, double foot_x, double foot_y) {
    assert_at(placed_point(posed_bone("shin"), 0, 0), knee_x, knee_y);
    assert_at(placed_point(posed_bone("shin"), 5, 0), foot_x, foot_y);
}

static void inverse_kinematics_reach_and_never_stretch(void **state) {
    (void)state;
    posed(reaching("", "'x':5,'y':20", "", NULL), 0);
    assert_shin(5, 0, 5, 5);
    posed(reaching("", "'x':-20", ",'weight':0.5", NULL), 0);
    assert_shin(5, 0, 5, 5);
    posed(reaching("", "'x':8", ",'chain':1", NULL), 0);
    assert_shin(4, -3, 8, 0);
    posed(reaching("", "'x':8", ",'chain':3,'bendPositive':false", NULL), 0);
    assert_shin(4, 3, 8, 0);
    posed(reaching("'scY':-1", "'x':8", ",'chain':1", NULL), 0);
    assert_shin(4, 3, 8, 0);
    posed(reaching("", "'y':50", ",'chain':1", NULL), 0);
    assert_shin(0, 5, 0, 10);
}

static void keys_tween_a_constraints_weight_and_hold_its_bend(void **state) {
    (void)state;
    static const char fading[] = "'ik':[{'name':'leg','frame':[{'duration':10,'tweenEasing':0},"
                                 "{'duration':0,'weight':0}]}]";
    posed(reaching("", "'x':-20", "", fading), 500);
    assert_shin(5, 0, 5, 5);
    static const char flipping[] = "'ik':[{'name':'leg','frame':[{'duration':5,'tweenEasing':0,"
                                   "'bendPositive':false},{'duration':5}]}]";
    posed(reaching("", "'x':8", ",'chain':1", flipping), 490);
    assert_shin(4, 3, 8, 0);
    posed(reaching("", "'x':8", ",'chain':1", flipping), 500);
    assert_shin(4, -3, 8, 0);
}

static void display_and_colour_keys_replace_the_slots_own(void **state) {
    (void)state;
    const char *skeleton = SKELETON(
            .slots = "{'name':'limb','parent':'root','displayIndex':1,'color':{'aM':10}}",
            .displays = "{'name':'red'},{'name':'other','path':'blue'}",
            .keys =
                "'slot':[{'name':'limb','displayFrame':[{},{'value':1},{'value':-1},{'value':7}],"
                "'colorFrame':[{'duration':2,'tweenEasing':0},{'value':{'aM':50,'gM':0}}]}]",
            .animations = "{'name':'rest'}");
    static const char *const shown[] = {"limb=red ", "limb=blue ", "", ""};
    for (int frame = 0; frame < COUNT_OF(shown); frame++) {
        posed(skeleton, 100 * frame);
        assert_string_equal(posed_images(), shown[frame]);
    }
    posed(skeleton, 100);
    assert_near(posed_slot("limb")->world.alpha, 0.75, 1e-9);
    assert_near(posed_slot("limb")->world.tint.g, 0.5, 1e-9);
    ADD(animations, "rest");
    posed(skeleton, 0);
    assert_string_equal(posed_images(), "limb=blue ");
    assert_near(posed_slot("limb")->world.alpha, 0.1, 1e-9);
}

static void each_draw_order_key_starts_from_the_setup_order(void **state) {
    (void)state;
    const char *skeleton = SKELETON(
            .slots = "{'name':'limb','parent':'root'},{'name':'b','parent':'root'},"
                     "{'name':'c','parent':'root'}",
            .skin =
                "{'name':'b','display':[{'name':'red'}]},{'name':'c','display':[{'name':'red'}]}",
            .keys = "'zOrder':{'frame':[{'zOrder':[0,2]},{'zOrder':[0,1,2,-2]},{},"
                    "{'zOrder':[1,9,7,-7]}]}");
    static const char *const orders[] = {"b=red c=red limb=red ", "c=red limb=red b=red ",
                                         "limb=red b=red c=red ", "limb=red b=red c=red "};
    for (int frame = 0; frame < COUNT_OF(orders); frame++) {
        posed(skeleton, 100 * frame + 50);
        assert_string_equal(posed_images(), orders[frame]);
    }
}

#define TRIANGLE                                                                                   \
    "'type':'mesh','name':'red','vertices':[0,0,10,0,0,10],'uvs':[0,0,1,0,0,1],'triangles':[0,1,"  \
    "2]"
#define DEFORM                                                                                     \
    "'ffd':[{'name':'red','slot':'limb','frame':[{'duration':10,'tweenEasing':0},"                 \
    "{'duration':0,'offset':3,'vertices':[4,8]}]}]"

static void a_deform_keys_offset_counts_numbers(void **state) {
    (void)state;
    posed(SKELETON(.bones = "{'name':'root','transform':{'x':100}}",
                   .displays = "{" TRIANGLE ",'transform':{'scX':2}}", .keys = DEFORM),
          500);
    const Vector *vertices = posed_slot("limb")->vertices;
    assert_at(vertices[0], 100, 0);
    assert_at(vertices[1], 120, 2);
    assert_at(vertices[2], 108, 10);
}

/* Bone 0 was bound where it rests, and has since turned a quarter turn. */
static void weights_mix_bones_that_are_numbered_as_in_the_file(void **state) {
    (void)state;
    posed(SKELETON(.bones = "{'name':'arm','parent':'root','transform':{'x':20,'skX':90,'skY':90}},"
                            "{'name':'root'}",
                   .displays = "{" TRIANGLE ",'transform':{'x':999},'slotPose':[1,0,0,1,20,0],"
                               "'bonePose':[1,1,0,0,1,0,0, 0,1,0,0,1,20,0],"
                               "'weights':[1,1,1, 1,0,1, 2,0,0.5,1,0.5]}",
                   .keys = DEFORM),
          500);
    const Vector *vertices = posed_slot("limb")->vertices;
    assert_at(vertices[0], 20, 0);
    assert_at(vertices[1], 18, 10);
    assert_at(vertices[2], 17, 7);
}

/* The pet's "go" runs from x = 0 to 100 in a second, and its "sit" stays at 500. */
static const char *with_pet(const char *display, const char *pet_members, const char *keys) {
    const char *pet =
        ARMATURE(.name = "pet", .members = pet_members,
                 .keys = "'playTimes':0,'bone':[{'name':'root','translateFrame':"
                         "[{'duration':10,'tweenEasing':0},{'duration':0,'x':100}]}]",
                 .animations =
                     "{'name':'sit','bone':[{'name':'root','translateFrame':[{'x':500}]}]}");
    const char *hero = ARMATURE(.slots = "{'name':'limb','parent':'root','color':{'aM':50}}",
                                .displays = TEXT("{'type':'armature','name':'pet',"
                                                 "'transform':{'y':7}%s}",
                                                 display),
                                .keys = keys);
    return skeleton_text(TEXT("%s,%s", pet, hero));
}

static double pet_x(const char *skeleton, double time) {
    posed(skeleton, time);
    return posed_slot("limb/limb")->world.x;
}

static void a_nested_armature_has_its_own_clock(void **state) {
    (void)state;
    assert_near(pet_x(with_pet("", NULL, NULL), 300), 30, 1e-6);
    assert_near(posed_slot("limb/limb")->world.y, -7, 1e-9);
    assert_near(posed_slot("limb/limb")->world.alpha, 0.5, 1e-9);
    assert_near(pet_x(with_pet("", "'frameRate':40", NULL), 300), 20, 1e-6);
    static const char late[] =
        "'slot':[{'name':'limb','displayFrame':[{'duration':4,'value':-1},{}]}]";
    assert_near(pet_x(with_pet("", NULL, late), 700), 30, 1e-6);
}

static void actions_choose_what_a_nested_armature_plays(void **state) {
    (void)state;
    static const char sits[] = "'defaultActions':[{'gotoAndPlay':'sit'}]";
    assert_near(pet_x(with_pet("", sits, NULL), 300), 500, 1e-6);
    assert_near(pet_x(with_pet(",'actions':[{'gotoAndPlay':'go'}]", sits, NULL), 300), 30, 1e-6);
    static const char *const orders[] = {
        "'slot':[{'name':'limb','frame':[{'duration':4},{'actions':[{'gotoAndPlay':'go'}]}]}]",
        "'bone':[{'name':'root','frame':[{'duration':4},{'action':'go'}]}]",
        "'frame':[{'duration':4},{'actions':[{'type':0,'name':'go','slot':'limb'}]}]"};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        assert_near(pet_x(with_pet("", sits, orders[i]), 300), 500, 1e-6);
        assert_near(pet_x(with_pet("", sits, orders[i]), 700), 30, 1e-6);
    }
    const char *tiring = replaced(with_pet("", NULL, NULL), "\"playTimes\":0",
                                  double_quoted("'frame':[{'duration':5},{'action':'sit'}]"));
    assert_near(pet_x(tiring, 300), 30, 1e-6);
    assert_near(pet_x(tiring, 700), 500, 1e-6);
}

static void a_nested_loop_that_is_cut_short_gets_a_warning(void **state) {
    (void)state;
    build(with_pet("", "'frameRate':20", "'playTimes':0"));
    assert_null(strstr(messages(), "jumps back"));
    build(with_pet("", "'frameRate':25", "'playTimes':0"));
    assert_contains(messages(),
                    "it loops every 1000 ms and the armature in slot \"limb\" every 400");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(keys_add_to_the_setup_pose_and_scale_multiplies),
        WORKSHOP_TEST(a_child_inherits_what_its_flags_say),
        WORKSHOP_TEST(a_mirrored_parent_mirrors_its_child_since_version_5),
        WORKSHOP_TEST(each_easing_has_its_shape),
        WORKSHOP_TEST(the_last_key_leads_back_except_on_the_final_play),
        WORKSHOP_TEST(animations_and_timelines_have_their_own_speeds),
        WORKSHOP_TEST(a_turn_is_short_unless_it_is_forced),
        WORKSHOP_TEST(inverse_kinematics_reach_and_never_stretch),
        WORKSHOP_TEST(keys_tween_a_constraints_weight_and_hold_its_bend),
        WORKSHOP_TEST(display_and_colour_keys_replace_the_slots_own),
        WORKSHOP_TEST(each_draw_order_key_starts_from_the_setup_order),
        WORKSHOP_TEST(a_deform_keys_offset_counts_numbers),
        WORKSHOP_TEST(weights_mix_bones_that_are_numbered_as_in_the_file),
        WORKSHOP_TEST(a_nested_armature_has_its_own_clock),
        WORKSHOP_TEST(actions_choose_what_a_nested_armature_plays),
        WORKSHOP_TEST(a_nested_loop_that_is_cut_short_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
