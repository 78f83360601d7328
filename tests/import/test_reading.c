/* Projects as people save them, and broken ones. */
#include "base/paths.h"
#include "base/text.h"
#include "exporters/json/project_info.h"
#include "fuzz/targets.h"
#include "workshop.h"

#include "base/parallel.h"
#include "exporters/json/poses.h"

#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *old, *new_text, *complaint;
} Damage;

static const char *everything_as_scon(void) {
    return read_fixture("fuzz/seeds/scon/everything.scon");
}

static void assert_reads_as(Bytes contents, const char *wanted) {
    assert_true(project_recognise(contents));
    const Project *project = try_load(contents);
    Buffer out = {.arena = arena};
    if (!project || !poses_json(&out, project, &options, NULL, report)) fail_msg("%s", messages());
    assert_string_equal(buffer_text(&out), wanted);
}

static void scon_and_scml_give_one_result(void **state) {
    (void)state;
    assert_reads_as(bytes_of(everything_as_scon()), sample(everything(), NULL));
    assert_same_scene(build(everything_as_scon()), build(everything()));
}

static void put_unit(Buffer *out, int unit, int width, bool big_endian) {
    for (int i = 0; i < width; i++)
        buffer_u8(out, unit >> 8 * (big_endian ? width - 1 - i : i) & 255);
}

/* A width of 1 is Latin-1. */
static Bytes encoded(const char *text, int width, bool big_endian) {
    Buffer out = {.arena = arena};
    for (const char *end = text + strlen(text); text < end;) {
        int character = utf8_next(&text, end);
        if (width == 2 && character > 0xFFFF) {
            put_unit(&out, 0xD800 + ((character - 0x10000) >> 10), width, big_endian);
            character = 0xDC00 + (character & 0x3FF);
        }
        put_unit(&out, character, width, big_endian);
    }
    return buffer_bytes(&out);
}

static void every_encoding_gives_one_result(void **state) {
    (void)state;
    const char *formats[] = {everything(), everything_as_scon()};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        const char *text = replaced(formats[i], "\"body\"", "\"tête 头 🐉\"");
        const char *wanted = sample(text, NULL), *marked = TEXT("\xEF\xBB\xBF%s", text);
        assert_contains(wanted, "tête 头 🐉");
        assert_reads_as(bytes_of(marked), wanted);
        for (int form = 0; form < 8; form++)
            assert_reads_as(encoded(form & 1 ? marked : text, form & 2 ? 4 : 2, form & 4), wanted);
        text = replaced(formats[i], "\"body\"", "\"tête\"");
        assert_reads_as(encoded(text, 1, false), sample(text, NULL));
        assert_contains(sample(replaced(text, "tête", "c\x9Cur"), NULL), "cœur");
        assert_contains(sample(replaced(text, "tête", "\x81\x80"), NULL), "\xC2\x81€");
        Bytes damaged = encoded(replaced(text, "tête", "t\uE000te"), 2, true);
        uint8_t *unit = memchr(damaged.data, 0xE0, damaged.size);
        *unit = 0xD8; /* half of a surrogate pair */
        assert_reads_as(damaged, sample(replaced(text, "tête", "t\uFFFDte"), NULL));
    }
    const char *cyrillic = replaced(everything(), "UTF-8", "windows-1251");
    assert_contains(sample(replaced(cyrillic, "\"body\"", "\"\xF0\xF3\xEA\xE0\""), NULL), "рука");
}

static void layout_and_spelling_change_nothing(void **state) {
    (void)state;
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"<?xml", "\n\n  <?xml"},
                                             {"<?xml", "<!-- mine -->\n<?xml"},
                                             {"UTF-8", "utf-16"},
                                             {"<mainline>", "<mainline><!-- <key/> --><?note?>"},
                                             {"<mainline>", "<gline><key/></gline><mainline>"},
                                             {"<spriter_data",
                                              "<!DOCTYPE spriter_data SYSTEM "
                                              "'absent.dtd'><spriter_data xmlns='a:b'"},
                                             {"</spriter_data>\n", "</spriter_data>\x1A"},
                                             {"\"2.5\"", "\"2,5\""},
                                             {"\"12.5\"", "\" 1.25E+1\""},
                                             {"\"200\"", "\"200.0\""},
                                             {"\"false\"", "\"False\""},
                                             {"\"bezier\"", "\" Bezier \""},
                                             {"\"body\"", "\"b&#111;dy\""}};
    const char *wanted = sample(everything(), NULL);
    for (int i = 0; i < COUNT_OF(changes); i++)
        assert_reads_as(bytes_of(replaced(everything(), changes[i][0], changes[i][1])), wanted);
    assert_contains(sample(replaced(everything(), "\"body\"", "\"a&amp;b\""), NULL), "\"a&b\"");
    assert_reads_as(bytes_of(replaced(everything_as_scon(), "\"false\"", "false /* } */")), wanted);
    assert_contains(sample(read_fixture("fuzz/seeds/scon/commented.scon"), NULL), "\"x\": 0.5");
}

static void the_locale_changes_nothing(void **state) {
    (void)state;
    const char *wanted = sample(everything(), NULL);
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) skip();
    assert_string_equal(TEXT("%.1f", 0.5), "0,5");
    assert_reads_as(bytes_of(everything()), wanted);
    assert_reads_as(bytes_of(everything_as_scon()), wanted);
    setlocale(LC_ALL, "C");
}

static void damage_is_named_with_its_place(void **state) {
    (void)state;
    static const Damage damages[] = {
        {"x=\"12.5\"", "x=\"NaN\"",
         "hero.scml:23: entity \"hero\", animation \"go\", timeline \"hip\", key 1: the bone's x "
         "is "
         "\"NaN\", which is not a finite number"},
        {"timeline=\"3\"", "timeline=\"30\"",
         "hero.scml:18: entity \"hero\", animation \"go\", mainline key 0: it refers to timeline "
         "30, "
         "which does not exist"},
        {"timeline=\"4\" key=\"1\"", "timeline=\"4\" key=\"2\"",
         "mainline key 1: it refers to key 2 of timeline \"pet\""},
        {"parent=\"0\" timeline=\"2\"", "parent=\"6\" timeline=\"2\"",
         "parent of \"fist\" is bone 6"},
        {"<bone_ref id=\"0\"", "<bone_ref parent=\"0\" id=\"0\"", "\"hip\" is its own ancestor"},
        {"<bone_ref", "<bone id=\"0\"/><bone_ref", "two bones have the id 0"},
        {"<timeline id=\"3\"", "<timeline id=\"2\"", "two timelines have the id 2"},
        {"<file id=\"1\"", "<file id=\"0\"", ":6: \"red.png\" and \"blue.png\" are both file 0"},
        {"file=\"0\" pivot_x", "file=\"8\" pivot_x",
         ":25: entity \"hero\", animation \"go\", timeline \"body\", key 0: it shows file 8 of"},
        {"entity=\"1\"", "entity=\"2\"", "animation 0 of entity 2, which does not exist"},
        {"entity=\"1\"", "entity=\"0\"", "\"go\" of entity \"hero\" contains itself"},
        {"\"quadratic\"", "\"springy\"", "mainline key 1: the curve_type \"springy\" is not"},
        {"timeline=\"3\"", "timeline=\"2.5\"", "timeline is \"2.5\", which is not a whole number"},
        {"length=\"400\"", "length=\"-4\"", "its length is negative"},
        {"generator_version", "pixel_mode",
         "pixel_mode is \"r11\", which is neither true nor false"},
        {"val=\"9\"", "val=\"lots\"", "variable \"fist.damage\" is given \"lots\""},
        {"object_type=\"point\"", "object_type=\"skin\"", "this is a Spriter mesh skin"},
        {"<object x=\"4\"/>", "<skin/>", "this is a Spriter mesh skin"},
        {"timeline=\"3\" ", "", "a reference has no timeline"},
        {"</mainline>", "</main>", ":20: entity \"hero\", animation \"go\": the XML is damaged: "},
        {"\"body\"", "\"&body;\"", "the XML is damaged: Entity 'body' not defined"},
        {"<spriter_data", "<!DOCTYPE a [<!ENTITY e SYSTEM 'red.png'>]><spriter_data",
         "XML entities are not read, and this declares e"}};
    for (int i = 0; i < COUNT_OF(damages); i++)
        assert_refused(replaced(everything(), damages[i].old, damages[i].new_text), S2S_KIND_INPUT,
                       damages[i].complaint);
}

static void damage_to_scon_has_a_line_too(void **state) {
    (void)state;
    static const Damage damages[] = {
        {"\"x\": 12.5", "\"x\": [1]",
         "hero.scml:18: entity \"hero\", animation \"go\", timeline \"hip\", key 1: the bone's x "
         "is"},
        {"\"timeline\": \"3\"", "\"timeline\": 30", "hero.scml:9: entity \"hero\""},
        {"\"x\": 12.5", "\"x\": NaN", "hero.scml:18: the JSON is damaged at `NaN, "}};
    for (int i = 0; i < COUNT_OF(damages); i++)
        assert_refused(replaced(everything_as_scon(), damages[i].old, damages[i].new_text),
                       S2S_KIND_INPUT, damages[i].complaint);
    assert_refused(replaced(everything_as_scon(), "12.5", "1e999"), S2S_KIND_LIMIT, "\"infinite\"");
}

static void stale_metadata_is_a_warning(void **state) {
    (void)state;
    static const Damage damages[] = {
        {"<tag t=\"1\"", "<tag t=\"7\"", "tag 7 is not in the tag list"},
        {"def=\"1\"", "def=\"7\"", "variable 7 has no definition"},
        {"file=\"2\" volume", "file=\"7\" volume", "sound \"feet\" plays file 7 of folder 0"},
        {"name=\"fist\" obj=\"1\"", "name=\"boot\"", "box \"boot\" has no obj_info"}};
    for (int i = 0; i < COUNT_OF(damages); i++) {
        build(replaced(everything(), damages[i].old, damages[i].new_text));
        assert_contains(messages(), damages[i].complaint);
    }
}

static void a_file_cut_anywhere_is_called_cut_short(void **state) {
    (void)state;
    const char *formats[] = {everything(), everything_as_scon()};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        for (size_t size = 1; size + 1 < strlen(formats[i]); size++) {
            Report *faults = s2s_report_create();
            Bytes cut = {arena_copy(arena, formats[i], size, 1), size};
            assert_null(project_parse(arena, "cut", cut, &options, faults));
            assert_int_equal(s2s_report_count(faults), 1);
            assert_contains(s2s_report_message(faults, 0)->text, "the file is cut short");
            s2s_report_destroy(faults);
        }
    }
}

static void other_files_are_called_what_they_are(void **state) {
    (void)state;
    static const char *const others[][2] = {
        {" \n", "the file is empty"},
        {"{\"skeleton\": {}, \"bones\": []}", "this is a Spine file"},
        {"{\"armature\": []}", "the project has no armatures"},
        {"<dragonBones/>", "DragonBones XML, which is not read; export it as DragonBones JSON"},
        {"DBDT", "a binary DragonBones file, which is not read; export it as DragonBones JSON"},
        {"{\"SubTexture\": []}", "this is a texture atlas, not a project; give the _ske.json"},
        {"{\"frames\": {}}", "this is a texture atlas"},
        {"{\"entity\": \"hero\"}", "the JSON has no list of entities"},
        {"<svg/>", "the root element is not spriter_data but svg"},
        {"\x89PNG", "this is a PNG"},
        {"PK\3\4", "this is a zip archive"},
        {"version https://git-lfs", "Git LFS pointer"},
        {"hello", "neither XML nor JSON"}};
    for (int i = 0; i < COUNT_OF(others); i++) {
        assert_false(project_recognise(bytes_of(others[i][0])));
        assert_refused(others[i][0], S2S_KIND_INPUT, others[i][1]);
    }
    assert_refused("<spriter_data/>", S2S_KIND_INPUT, "the project has no entities");
    assert_refused(project_with(""), S2S_KIND_INPUT, "entity \"hero\": it has no animations");
    assert_null(project_load(arena, "absent.scml", &options, report));
    assert_contains(messages(), "absent.scml: cannot read it");
}

static void info_lists_names_sizes_and_missing_images(void **state) {
    (void)state;
    const char *project = replaced(everything(), "</folder>", "<file name='spare.png'/></folder>");
    const Project *loaded = try_load(bytes_of(project));
    Buffer text = {.arena = arena}, json = {.arena = arena};
    assert_true(project_info_text(&text, loaded, &options, report));
    static const char *const lines[] = {"(SCML, version r11), 2 entities, 3 images\n",
                                        "entity 1 \"pet\": first pose 8x16 px",
                                        "    0  go            400     24      1  loop\n",
                                        "  maps          swap\n",
                                        "  limbs         body, pet/fur\n",
                                        "  events        hit\n",
                                        "  variables     fist.damage (int), speed (float)",
                                        "only if a map shows them:\n  spare.png: it is missing\n"};
    for (int i = 0; i < COUNT_OF(lines); i++) assert_contains(buffer_text(&text), lines[i]);
    unlink("red.png");
    options.entity = "hero";
    assert_true(project_info_json(&json, loaded, &options, report));
    assert_contains(buffer_text(&json), "\"height\": null");
    assert_contains(buffer_text(&json), "\"boxes\": [\"fist\"]");
    assert_contains(buffer_text(&json), "\"missing_images\": [\"red.png\", \"spare.png\"]");
    assert_null(strstr(buffer_text(&json), "\"hop\""));
}

static void build_on_a_thread(void *context, int index, const Worker *worker) {
    Report *own = s2s_report_create();
    const Project *project =
        project_load(worker->arena, index % 2 ? "a.scon" : "a.scml", &options, own);
    ((Scene **)context)[index] =
        project ? scene_build(worker->arena, project, &options, own) : NULL;
    s2s_report_destroy(own);
}

static void projects_open_on_several_threads_at_once(void **state) {
    (void)state;
    Scene *scenes[32];
    write_bytes("a.scml", bytes_of(everything()));
    write_bytes("a.scon", bytes_of(everything_as_scon()));
    parallel_for(arena, 8, COUNT_OF(scenes), build_on_a_thread, scenes);
    options.threads = 1;
    const Scene *wanted = build(everything());
    for (int i = 0; i < COUNT_OF(scenes); i++) assert_same_scene(scenes[i], wanted);
}

/* A seed whose name starts with "bad-" is one that must be refused. */
static void fuzz_seeds_replay(void **state) {
    (void)state;
    static const char *const folders[] = {"scml", "scon", "dragonbones", "atlas"};
    for (int f = 0; f < COUNT_OF(folders); f++) {
        const char *folder = TEXT(IMPORT_TESTS "/fuzz/seeds/%s", folders[f]);
        Names seeds = {0};
        assert_null(path_list_folder(arena, folder, &seeds));
        assert_true(seeds.count >= 2);
        for (int i = 0; i < seeds.count; i++) {
            Bytes seed = read_bytes(path_join(arena, folder, seeds.items[i]));
            bool accepted = strcmp(folders[f], "atlas") ? fuzz_project(seed) : fuzz_atlas(seed);
            assert_int_equal(accepted, strncmp(seeds.items[i], "bad-", strlen("bad-")) != 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(scon_and_scml_give_one_result),
        WORKSHOP_TEST(every_encoding_gives_one_result),
        WORKSHOP_TEST(layout_and_spelling_change_nothing),
        WORKSHOP_TEST(the_locale_changes_nothing),
        WORKSHOP_TEST(damage_is_named_with_its_place),
        WORKSHOP_TEST(damage_to_scon_has_a_line_too),
        WORKSHOP_TEST(stale_metadata_is_a_warning),
        WORKSHOP_TEST(a_file_cut_anywhere_is_called_cut_short),
        WORKSHOP_TEST(other_files_are_called_what_they_are),
        WORKSHOP_TEST(info_lists_names_sizes_and_missing_images),
        WORKSHOP_TEST(projects_open_on_several_threads_at_once),
        WORKSHOP_TEST(fuzz_seeds_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
