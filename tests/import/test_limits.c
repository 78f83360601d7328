/* Each stated limit is refused by name, within a gigabyte of memory. */
#include "exporters/png/png.h"
#include "workshop.h"

#include <sys/resource.h>
#include <unistd.h>

#define STILL "><key><object folder='0' file='0'/></key>"

/* AddressSanitizer reserves terabytes of addresses, so it cannot run under a cap on them. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAN_CAP_MEMORY 0
#elif defined(__has_feature)
#define CAN_CAP_MEMORY (!__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer))
#else
#define CAN_CAP_MEMORY 1
#endif

static void assert_over(const char *text, const char *complaint) {
    assert_refused(text, S2S_KIND_LIMIT, complaint);
}

static const char *lasting(const char *length) {
    return animation_with(TEXT("length='%s'", length), "", STILL, NULL);
}

static void the_file_and_its_structure(void **state) {
    (void)state;
    assert_non_null(try_load(bytes_of(everything())));
    assert_int_equal(truncate("hero.scml", PROJECT_MAX_FILE_BYTES + 1), 0);
    assert_null(project_load(arena, "hero.scml", &options, report));
    assert_contains(messages(), "the limit is 67108864");
    assert_null(
        project_parse(arena, "big", (Bytes){NULL, PROJECT_MAX_FILE_BYTES + 1}, &options, report));
    assert_contains(messages(), "big: it has 67108865 bytes");
    assert_over(project_with(repeated("<a>", 100)), "elements nest deeper than the limit of 64");
    assert_over(
        project_with(TEXT("<animation><timeline>%s", repeated("<key/>", PROJECT_MAX_ELEMENTS))),
        "more than the limit of 1000000 elements");
    assert_over(project_with(repeated("</entity><entity>", 1000)), "the limit of 1000 entities");
    assert_over(TEXT("{\"entity\": %s", repeated("[", 5000)), "nests deeper than the limit of 32");
    assert_over(TEXT("{\"entity\": [%s0]}", repeated("0,", 4000000)),
                "the limit of 4000000 values");
    Buffer attributes = {.arena = arena};
    for (int i = 0; i < 200000; i++) buffer_printf(&attributes, " a%d=''", i);
    assert_over(TEXT("<spriter_data%s/>", buffer_text(&attributes)),
                "the limit of 1000 attributes");
    Buffer spaces = {.arena = arena};
    for (int i = 0; i < 600; i++) buffer_printf(&spaces, " xmlns:a%d='b:c'", i);
    assert_over(project_with(repeated(TEXT("<a%s>", buffer_text(&spaces)), 2)),
                "the limit of 1000 attributes");
    const char *rule = repeated("=", 9000);
    const char *harmless = TEXT("<!-- %s --><a b='>%s'>%s</a><a%s/><a%s/><mainline>", rule, rule,
                                rule, buffer_text(&spaces), buffer_text(&spaces));
    assert_non_null(try_load(bytes_of(replaced(everything(), "<mainline>", harmless))));
}

static void numbers_names_and_lengths(void **state) {
    (void)state;
    assert_over(replaced(everything(), "12.5", "1e30"), "is beyond the limit of 1000000000");
    assert_over(replaced(everything(), "body", repeated("é", 600)), "past the limit of 1024 bytes");
    assert_over(project_with(lasting("600001")),
                "its length is 600001 ms, and the limit is 600000");
    assert_int_equal(track_of(build(project_with(lasting("600000"))), 0)->tick_count, 36000);
    assert_over(project_with(repeated(lasting("600000"), 3)), "the animations have 108000 ticks");
    assert_over(replaced(project_with(lasting("20")), "file='0'/>", "file='0' scale_y='1e9'/>"),
                "the first pose passes the limit");
}

static const char *crowd(int limbs, int length) {
    return project_with(
        TEXT("<animation length='%d'><mainline><key>%s</key></mainline></animation>", length,
             repeated("<object folder='0' file='0'/>", limbs)));
}

static void limbs(void **state) {
    (void)state;
    assert_int_equal(build(crowd(2048, 20))->limbs.count, 2048);
    assert_over(crowd(2049, 20),
                "mainline key 0: it has more than the limit of 2048 bones and objects");
    assert_over(crowd(2000, 20000), "the limits are 100000 and 2000000; choose fewer with --anim");
}

/* Each animation shows the next `copies` times: all at once, or one after another. */
static const char *nest(int depth, int copies, bool at_once, const char *innermost) {
    Buffer body = {.arena = arena};
    for (int level = 1; level < depth; level++) {
        buffer_puts(&body, "<animation length='1000'><mainline><key>");
        for (int i = 0; i < copies; i++)
            buffer_printf(&body, "%s<object_ref timeline='%d'/>",
                          at_once || !i ? "" : "</key><key>", i);
        buffer_puts(&body, "</key></mainline>");
        for (int i = 0; i < copies; i++)
            buffer_printf(&body,
                          "<timeline><key><object entity='0' animation='%d'/></key></timeline>",
                          level);
        buffer_puts(&body, "</animation>");
    }
    return project_with(TEXT("%s%s", buffer_text(&body), innermost));
}

static void sub_entities(void **state) {
    (void)state;
    assert_int_equal(pose_of(build(nest(16, 1, true, lasting("20"))), 0)->count, 1);
    assert_over(nest(17, 1, true, lasting("20")), "sub-entities nest deeper than the limit of 16");
    assert_over(nest(16, 10, true, lasting("20")),
                "with its sub-entities it has 2110 bones and objects");
    assert_over(nest(16, 10, false, lasting("20")),
                "the limit of 20000 differently named timelines");
    const char *noisy = animation_with(
        "length='20'", TEXT("<eventline>%s</eventline>", repeated("<key/>", 2000)), STILL, NULL);
    assert_over(nest(3, 10, true, noisy), "more than the limit of 100000 events and sounds");
}

/* A PNG whose header claims this size, with as many bytes as that could compress to. */
static void write_claim(const char *path, uint32_t width, uint32_t height) {
    Buffer png = {.arena = arena};
    Bytes real = read_bytes("blue.png");
    buffer_append(&png, real.data, real.size);
    buffer_extend(&png, 10000);
    store_u32(png.data + 16, __builtin_bswap32(width));
    store_u32(png.data + 20, __builtin_bswap32(height));
    write_bytes(path, buffer_bytes(&png));
}

static void images(void **state) {
    (void)state;
    write_claim("red.png", 100000, 100000);
    assert_refused(everything(), S2S_KIND_INPUT,
                   "it is 100000x100000, and the limits are 16384 a side");
    assert_int_equal(truncate("red.png", 129 << 20), 0);
    assert_refused(everything(), S2S_KIND_INPUT, "the limit is 134217728");
    write_claim("red.png", 8192, 8192);
    write_claim("blue.png", 8192, 8192);
    assert_over(everything(), "the images pass the limit of 512 MB in memory");
}

static void atlases(void **state) {
    (void)state;
    Buffer list = {.arena = arena}, folders = {.arena = arena}, objects = {.arena = arena};
    for (int i = 0; i < 6; i++) {
        write_bytes(TEXT("%d.json", i), bytes_of("x"));
        assert_int_equal(truncate(TEXT("%d.json", i), 15 << 20), 0);
        buffer_printf(&list, "<i name='%d.json'/>", i);
        buffer_printf(&folders, "<folder atlas='%d'><file name='gone.png'/></folder>", i);
        buffer_printf(&objects, "<object folder='%d' file='0'/>", i);
    }
    assert_refused(
        TEXT("<spriter_data><atlas>%s</atlas>%s<entity><animation><mainline><key>%s</key>"
             "</mainline></animation></entity></spriter_data>",
             buffer_text(&list), buffer_text(&folders), buffer_text(&objects)),
        S2S_KIND_INPUT, "the atlases pass the limit of 64 MB in all");
    assert_int_equal(truncate("5.json", 17 << 20), 0);
    options.texture_atlas = "5.json";
    assert_refused(everything(), S2S_KIND_INPUT, "the limit is 16777216");
}

static bool load_and_build(void *context) {
    Arena *own = context;
    const Project *project = project_load(own, "hero.scml", &options, report);
    return project && scene_build(own, project, &options, report);
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    if (!CAN_CAP_MEMORY) skip();
    const char *projects[] = {
        project_with(TEXT("<animation><timeline>%s", repeated("<key/>", 900000))),
        TEXT("{\"entity\": [%s0]}", repeated("0,", 3900000))};
    struct rlimit before;
    getrlimit(RLIMIT_AS, &before);
    for (int i = 0; i < COUNT_OF(projects); i++) {
        try_load(bytes_of("<spriter_data/>"));
        write_bytes("hero.scml", bytes_of(projects[i]));
        Arena *own = arena_child(arena);
        setrlimit(RLIMIT_AS, &(struct rlimit){200 << 20, before.rlim_max});
        bool built = report_guard(report, load_and_build, own);
        setrlimit(RLIMIT_AS, &before);
        arena_destroy(own);
        assert_false(built);
        assert_int_equal(report_first_error(report), S2S_KIND_MEMORY);
    }
}

int main(void) {
    const rlim_t gigabyte = 1000000 * (rlim_t)1024;
    if (CAN_CAP_MEMORY) setrlimit(RLIMIT_AS, &(struct rlimit){gigabyte, gigabyte});
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(the_file_and_its_structure),
        WORKSHOP_TEST(numbers_names_and_lengths),
        WORKSHOP_TEST(limbs),
        WORKSHOP_TEST(sub_entities),
        WORKSHOP_TEST(images),
        WORKSHOP_TEST(atlases),
        WORKSHOP_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
