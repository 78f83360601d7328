/* DragonBones files as they are saved, damaged or too large; and finding their images. */
#include "skeletons.h"

static void spelling_changes_nothing(void **state) {
    (void)state;
    const char *whole = every_armature_feature(), *wanted = sample(whole, NULL);
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"{\"name\": \"eel\", \"v", "\xEF\xBB\xBF{\"v"},
        {"false", "\"false\""},
        {"false", "0"},
        {"boundingBox", "BoundingBox"},
        {"\"length\": 16", "\"length\": \"16\", \"x\": null"},
        {"\"playTimes\": 0,", "\"playTimes\": 0, /* loop */"},
        {"\"type\": \"mesh\"", "\"type\": 2"},
        {"\"5.5\"", "\"5.6\", \"compatibleVersion\": \"5.5\""}};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        const char *changed = replaced(whole, changes[i][0], changes[i][1]);
        assert_true(project_recognise(bytes_of(changed)));
        assert_string_equal(sample(changed, NULL), wanted);
    }
}

static void the_largest_armature_is_the_usual_one(void **state) {
    (void)state;
    assert_string_equal(build(every_armature_feature())->vocabulary.entity, "eel");
    assert_contains(messages(), "using entity \"eel\"; --entity chooses another: \"spark\"");
    options.entity = "0";
    assert_string_equal(build(every_armature_feature())->vocabulary.entity, "spark");
}

static void damage_is_named_with_its_place(void **state) {
    (void)state;
    static const char *const damages[][3] = {
        {"'parent': 'body', 'length'", "'parent': 'torso', 'length'",
         "hero.scml:12: entity \"eel\": bone \"tail\": its parent, \"torso\", does not exist"},
        {"'body', 'parent': 'root'", "'body', 'parent': 'tail'", "\"body\" depends on itself"},
        {"'goal', 'parent': 'root'", "'goal', 'parent': 'tail'",
         "through its parents or IK targets"},
        {"'name': 'goal', 'parent'", "'name': 'tail', 'parent'", "two bones are called \"tail\""},
        {"'target': 'goal'", "'target': 'gaol'", "IK constraint \"reach\": its target, \"gaol\""},
        {"'lure', 'parent': 'tail'", "'lure'", "slot \"lure\" has no parent"},
        {"'armature', 'name': 'spark'", "'armature', 'name': 'eel'", "which then holds itself"},
        {"'x': -8, 'y'", "'x': 'left', 'y'",
         "hero.scml:42: entity \"eel\", animation \"swim\": \"x\" holds something that is not a"},
        {"[0.5, 0, 0.5, 1]", "[0.5, 0, 0.5]", "a curve has 4 numbers"},
        {"'duration': 3, 'curve'", "'duration': -3, 'curve'", "a key's duration is negative"},
        {"'zOrder': [0, 1]", "'zOrder': [0]", "a slot without its shift"},
        {"1, 5, 4]", "1, 5, 6]", "triangle 3 refers to vertex 6, which does not exist"},
        {"0.5, 1, 1, 1]", "0.5, 1]", "the mesh has 6 vertices and 5 pairs in \"uvs\""},
        {"0.5, 1, 2, 1]", "0.5, 1, 2]", "\"weights\" is cut short or damaged at vertex 5"},
        {"0.5, 1, 2, 1]", "0.5, 1, 3, 1]", "vertex 5 follows bone 3"},
        {"[1, 1, 0, 0, 1, -16", "[1, 0, 0, 0, 1, -16", "while that had a scale of 0"},
        {"'share': 'red'", "'share': 'green'", "it shares mesh \"green\""},
        {"'ellipse'", "'star'", "a rectangle, an ellipse or a polygon, not \"star\""},
        {"'ik': [{'name': 'reach', 'bone'", "'ik': 3, 'x': [{'bone'", "\"ik\" is not a list"},
        {"'frameRate': 30", "'frameRate': -1", "its frame rate is negative"}};
    for (int i = 0; i < COUNT_OF(damages); i++) {
        const char *from = damages[i][0], *to = damages[i][1];
        assert_refused(replaced(every_armature_feature(), double_quoted(from), double_quoted(to)),
                       S2S_KIND_INPUT, damages[i][2]);
    }
}

static void a_file_cut_anywhere_is_called_cut_short(void **state) {
    (void)state;
    const char *whole = every_armature_feature();
    for (size_t size = 1; size < strlen(whole) - 2; size += 97)
        assert_refused(arena_strndup(arena, whole, size), S2S_KIND_INPUT, "the file is cut short");
}

static void what_is_not_read_is_refused_with_a_remedy(void **state) {
    (void)state;
    const char *const others[][2] = {
        {SKELETON(.bones = "{'name':'root','type':'surface'}"), "it uses surfaces"},
        {SKELETON(.bones = "{'name':'root','alpha':0.5}"), "it uses a bone's alpha"},
        {SKELETON(.keys = "'timeline':[{}]"), "it uses a \"timeline\" list"},
        {SKELETON(.members = "'path':[{}]"), "it uses path constraints"},
        {SKELETON(.members = "'physics':[{}]"), "it uses physics"},
        {SKELETON(.displays = "{'type':'path'}"), "it uses paths"},
        {replaced(SKELETON(0), "5.5", "3.0"), "data of version 3.0 is not read"},
        {double_quoted("{'skeleton':{},'bones':[{'name':'armature'}]}"), "this is a Spine file"},
        {"DBDT", "this is a binary DragonBones file"}};
    for (int i = 0; i < COUNT_OF(others); i++) {
        assert_refused(others[i][0], S2S_KIND_INPUT, others[i][1]);
        assert_contains(messages(), "export it as DragonBones JSON, with data version 5.5");
    }
    assert_null(project_parse(arena, "hero.skel", bytes_of("\x1C"), &options, report));
    assert_contains(messages(), "hero.skel: this is a Spine file");
    build(SKELETON(.members = "'path':[]", .keys = "'timeline':[]"));
}

/* `count` items, in each of which `#` is its number and `+` the next. */
static const char *numbered(const char *item, int count) {
    Buffer out = {.arena = arena};
    for (int i = 0; i < count; i++) {
        for (const char *at = item; *at; at++)
            if (*at == '#' || *at == '+')
                buffer_printf(&out, "%d", i + (*at == '+'));
            else
                buffer_u8(&out, (uint8_t)*at);
        buffer_puts(&out, i + 1 < count ? "," : "");
    }
    return buffer_text(&out);
}

static void absurd_counts_are_refused_at_once(void **state) {
    (void)state;
    const char *link = ARMATURE(.name = "a#", .displays = "{'type':'armature','name':'a+'}");
    const char *fork =
        ARMATURE(.name = "a#", .displays = "{'type':'armature','name':'a+'}",
                 .slots = "{'name':'limb','parent':'root'},{'name':'b','parent':'root'}",
                 .skin = "{'name':'b','display':[{'type':'armature','name':'a+'}]}");
    const char *many_vertices =
        TEXT("{'type':'mesh','name':'red','vertices':[%s]}", numbered("#,0", 10001));
    const char *stacked = TEXT("{'type':'mesh','name':'red','vertices':[0,0,1,0,0,1],"
                               "'uvs':[0,0,1,0,0,1],'triangles':[%s]}",
                               numbered("0,1,2", 33));
    const char *const absurd[][2] = {
        {SKELETON(.bones = numbered("{'name':'b#'}", 2048)), "2049 bones and slots, and the limit"},
        {SKELETON(.skins = numbered("{'name':'s#'}", 256)), "257 skins, and the limit is 256"},
        {SKELETON(.displays = numbered("null", 4097)), "4097 displays for one slot"},
        {SKELETON(.displays = many_vertices), "10001 vertices, and the limit is 10000"},
        {SKELETON(.displays = stacked), "cover its image more than the limit of 16 times"},
        {SKELETON(.keys = "'playTimes':601"), "longer than the limit of 600000 ms"},
        {SKELETON(.keys = "'scale':1e10"), "\"scale\" holds a number beyond the limit"},
        {SKELETON(.name = repeated("n", 1025)), "1025 bytes in a name"},
        {skeleton_text(numbered("{}", 1001)), "1001 armatures, and the limit is 1000"},
        {skeleton_text(numbered(link, 17)), "passes the limit of 16 levels"},
        {skeleton_text(numbered(fork, 15)), "passes the limit of 2048 bones and slots"}};
    for (int i = 0; i < COUNT_OF(absurd); i++)
        assert_refused(absurd[i][0], S2S_KIND_LIMIT, absurd[i][1]);
    build(skeleton_text(numbered(link, 16)));
}

static const char *showing(const char *image) {
    return SKELETON(.displays = TEXT("{'name':'%s'}", image));
}

/* Its one image, "parts/arm", is cut from blue.png. */
static void write_atlas(const char *path, const char *members, const char *frame) {
    write_bytes(path, bytes_of(double_quoted(
                          TEXT("{'imagePath':'blue.png',%s'SubTexture':[{'name':'parts/arm',%s}]}",
                               members, frame))));
}

static int shown_width(const char *image) {
    return build(showing(image))->images.items[0].image.width;
}

static void an_atlas_is_found_by_its_name_or_by_what_it_holds(void **state) {
    (void)state;
    assert_refused(showing("parts/arm"), S2S_KIND_INPUT, "such as hero_tex.json");
    write_atlas("texture.json", "", "'width':1,'height':1");
    assert_int_equal(shown_width("parts/arm"), 1);
    write_atlas("rival.json", "", "'width':2,'height':1");
    assert_refused(showing("parts/arm"), S2S_KIND_INPUT, "choose one with --texture-atlas");
    write_atlas("hero_tex_0.json", "", "'width':3,'height':1");
    assert_int_equal(shown_width("parts/arm"), 3);
    options.texture_atlas = "rival.json";
    assert_int_equal(shown_width("parts/arm"), 2);
    assert_true(names_find(&build(showing("parts/arm"))->inputs, "rival.json") >= 0);
}

static void loose_images_are_found_where_the_editor_puts_them(void **state) {
    (void)state;
    write_image("hero_texture/parts/Arm.png", numbered_image(5, 2));
    assert_int_equal(shown_width("parts/arm"), 5);
    write_image("library/leg.png", numbered_image(6, 2));
    assert_int_equal(shown_width("leg"), 6);
}

static void an_image_that_its_atlas_lacks_draws_nothing(void **state) {
    (void)state;
    write_atlas("hero_tex.json", "", "'width':1,'height':1");
    assert_null(strstr(sample(showing("parts/leg"), NULL), "parts/leg"));
    build(showing("parts/leg"));
    assert_contains(messages(),
                    "image \"parts/leg\" is not in \"hero_tex.json\", so nothing is drawn");
    write_atlas("hero_tex.json", "", "'width':-1");
    assert_refused(showing("parts/leg"), S2S_KIND_INPUT, "line 1: \"width\" must be from 0");
}

static void a_trimmed_turned_and_scaled_image_is_put_back(void **state) {
    (void)state;
    Image sheet = numbered_image(8, 16);
    write_image("blue.png", sheet);
    write_atlas("hero_tex.json", "'scale':0.5,",
                "'x':1,'y':2,'width':3,'height':4,'rotated':true,"
                "'frameX':-2,'frameY':-1,'frameWidth':10,'frameHeight':6");
    const Scene *scene = build(showing("parts/arm"));
    Image wanted = image_create(arena, 10, 6);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 4; x++)
            wanted.pixels[(1 + y) * 10 + 2 + x] = sheet.pixels[(2 + x) * 8 + 3 - y];
    assert_same_image(scene->images.items[0].image, wanted);
    Affine place = pose_of(scene, 0)->instances->place;
    assert_true(place.a == 2 && place.d == 2 && place.x == -10 && place.y == -6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(spelling_changes_nothing),
        WORKSHOP_TEST(the_largest_armature_is_the_usual_one),
        WORKSHOP_TEST(damage_is_named_with_its_place),
        WORKSHOP_TEST(a_file_cut_anywhere_is_called_cut_short),
        WORKSHOP_TEST(what_is_not_read_is_refused_with_a_remedy),
        WORKSHOP_TEST(absurd_counts_are_refused_at_once),
        WORKSHOP_TEST(an_atlas_is_found_by_its_name_or_by_what_it_holds),
        WORKSHOP_TEST(loose_images_are_found_where_the_editor_puts_them),
        WORKSHOP_TEST(an_image_that_its_atlas_lacks_draws_nothing),
        WORKSHOP_TEST(a_trimmed_turned_and_scaled_image_is_put_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
