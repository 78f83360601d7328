/* `--weight` and `--limb-weight`, from the command line to the picture. */
#include "robot.h"

#include "base/maths.h"

#include <stdlib.h>

static const cJSON *example_score(const char *flags) {
    const char *command =
        FORMAT("scml2spr convert '%s/examples/character/fenn.scml' -o a.spr --height 48 --vram 16 "
               "--no-stream --anim walk --anim roll --anim hurt --mirror walk --score --json %s",
               getenv("SCML2SPR_SOURCE"), flags);
    return json_at(parse_json(succeed(command).out), "score");
}

static void a_weighted_animation_gains_and_the_others_pay(void **state) {
    (void)state;
    const cJSON *plain = example_score(""), *weighted = example_score("--weight walk=8");
    assert_true(number_at(weighted, "animations/0/db") > number_at(plain, "animations/0/db") + 0.5);
    assert_true(number_at(weighted, "animations/1/db") < number_at(plain, "animations/1/db"));
    assert_true(number_at(weighted, "animations/3/db") == number_at(weighted, "animations/0/db"));
    succeed("mv a.spr weighted.spr");
    example_score("--weight all=0.25 --weight walk=2"); /* only their ratios matter */
    assert_true(same_contents("a.spr", "weighted.spr"));
}

static void mistakes_are_named(void **state) {
    (void)state;
    write_usual_robot();
    static const struct {
        int status;
        const char *flags, *complaint;
    } mistakes[] = {
        {1, "--weight wav=2", "there is no animation \"wav\""},
        {1, "--limb-weight leg=2", "there is no limb \"leg\""},
        {1, "--limb-weight root=2", "there is no limb \"root\""},
        {2, "--weight wave", "--weight takes ANIM=N, with N from 0.1 to 100, not \"wave\""},
        {2, "--weight wave=0", "not \"0\""},
        {2, "--weight wave=nan", "not \"nan\""},
        {2, "--limb-weight 2", "--limb-weight takes LIMB=N, with N from 0.1 to 100, not \"2\""},
        {2, "--limb-weight arm=-1", "not \"arm=-1\""},
        {2, "--limb-weight arm=101", "not \"arm=101\""},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        refuse(mistakes[i].status,
               FORMAT("scml2spr convert robot.scml -o a.spr %s", mistakes[i].flags),
               mistakes[i].complaint);
    succeed(
        "scml2spr convert robot.scml -o a.spr --anim slide --weight wave=2 --limb-weight arm=2");
}

static void expect_build(const char *keys, const char *flags) {
    write_text("m.json", FORMAT("{\"version\": 1, \"assets\": [{\"project\": \"robot.scml\", "
                                "\"scale\": 1.7, \"vram\": 4, \"stream\": false, %s}]}",
                                keys));
    assert_true(number_at(parse_json(succeed("scml2spr build m.json --json").out), "built") == 1);
    succeed(
        FORMAT("scml2spr convert robot.scml -o a.spr --scale 1.7 --vram 4 --no-stream %s", flags));
    assert_true(same_contents("a.spr", "robot.spr"));
}

static void a_manifest_takes_them_and_a_change_rebuilds(void **state) {
    (void)state;
    write_usual_robot();
    expect_build("\"animations\": {\"slide\": {\"weight\": 90.5}}", "--weight slide=90.5");
    expect_build("\"weight\": [\"slide=0.1\", \"wave=9\"]", "--weight slide=0.1 --weight wave=9");
    expect_build("\"limb-weight\": \"arm=50\"", "--limb-weight arm=50");
    expect_build("\"limb-weight\": [\"arm=0.1\"]", "--limb-weight arm=0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_weighted_animation_gains_and_the_others_pay),
        TEST(mistakes_are_named),
        TEST(a_manifest_takes_them_and_a_change_rebuilds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
