/* The division, with assets that are formulas, so that the best answer is known. */
#include "../format/support.h"
#include "cast/divide.h"
#include "cast/shortage.h"

enum { MOST_ASSETS = 10 };

/* Its distortion is 1 + hunger / KB of 4bpp pictures, and more at 4bpp by `banding`. Compression
 * doubles the pictures, and takes 1% of a frame for each KB of upload. */
typedef struct {
    double hunger, banding;
    int objs, upload; /* the least that it can do with, at 4bpp */
} Formula;

typedef struct {
    Arena *arena;
    Cast cast;
    Formula formulas[MOST_ASSETS];
} Fixture;

static Trial run_formula(void *context, int asset, const Share *share) {
    const Formula *formula = &((const Fixture *)context)->formulas[asset];
    const int *has = share->amounts.of;
    bool streams = share->storage & STORAGE_STREAMED;
    int depth = share->storage & STORAGE_8BPP ? 2 : 1, upload = formula->upload * depth;
    int packing = share->storage & STORAGE_COMPRESSED ? 2 : 1;
    int pictures = streams ? has[RESOURCE_SIZE] : min_int(has[RESOURCE_SIZE], has[RESOURCE_VRAM]);
    Trial trial = {*share, true, RESOURCE_SIZE,
                   .used = {{[RESOURCE_OBJS] = formula->objs,
                             [RESOURCE_LINE_CYCLES] = 8 * formula->objs,
                             [RESOURCE_UPLOAD] = streams ? upload : 0,
                             [RESOURCE_DECODE] = packing > 1 ? upload : 0,
                             [RESOURCE_VRAM] = streams ? upload : max_int(pictures, upload),
                             [RESOURCE_SIZE] = max_int(pictures, upload),
                             [RESOURCE_COLORS] = BANK_SIZE}},
                   .distortion = 1 + formula->hunger * depth / packing / pictures +
                                 (depth == 1 ? formula->banding : 0)};
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++)
        if (trial.used.of[resource] > has[resource])
            return (Trial){*share, .limit = resource, .needed = trial.used.of[resource]};
    return trial;
}

static double same_bulk(void *context, int asset) {
    (void)context, (void)asset;
    return 1;
}

static Fixture *new_fixture(Arena *arena, int groups) {
    Fixture *fixture = NEW(arena, Fixture);
    fixture->arena = arena;
    fixture->cast.charges = NEW_ARRAY(arena, Charge, MOST_ASSETS);
    for (int i = 0; i < groups; i++) {
        Group *group = PUSH(arena, &fixture->cast.groups);
        *group = group_create(arena_printf(arena, "g%d", i));
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            group->total.of[resource] = resource_table[resource].usual;
        group->total.of[RESOURCE_SIZE] = 1200;
    }
    return fixture;
}

static void join(Fixture *fixture, int asset, int group, int copies, int pool) {
    *PUSH(fixture->arena, &fixture->cast.groups.items[group].members) =
        (Member){group, asset, copies, .pool = pool};
}

/* It joins the first group. */
static CastAsset *add_asset(Fixture *fixture, Formula formula, int copies, int pool) {
    int asset = fixture->cast.assets.count;
    Settings settings = settings_default();
    fixture->formulas[asset] = formula;
    join(fixture, asset, 0, copies, pool);
    *PUSH(fixture->arena, &fixture->cast.assets) = (CastAsset){
        arena_printf(fixture->arena, "a%d", asset), terms_of(&settings, false), .weight = 1};
    return &fixture->cast.assets.items[asset];
}

static TrialRunner runner_of(Fixture *fixture) {
    return (TrialRunner){run_formula, same_bulk, fixture, 2};
}

static Division divide_fixture(Fixture *fixture) {
    TrialRunner runner = runner_of(fixture);
    return divide(fixture->arena, &fixture->cast, &runner, false);
}

static const Share *must_fit(Fixture *fixture) {
    Division division = divide_fixture(fixture);
    assert_true(division.fits);
    for (int i = 0; i < fixture->cast.assets.count; i++)
        assert_true(run_formula(fixture, i, &division.shares[i]).fits);
    assert_true(cast_excess(&fixture->cast, division.shares) == 0);
    return division.shares;
}

/* At the optimum, bytes go with the square root of hunger times weight: here 200, 400 and 600. */
static void bytes_go_where_they_do_the_most_good(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    add_asset(fixture, (Formula){100, 0, 10, 4}, 1, NO_POOL);
    add_asset(fixture, (Formula){400, 0, 10, 4}, 1, NO_POOL);
    add_asset(fixture, (Formula){100, 0, 10, 4}, 1, NO_POOL)->weight = 9;
    const Share *shares = must_fit(fixture);
    double found = 0, least = 0;
    for (int i = 0; i < 3; i++) {
        Share best = shares[i];
        best.amounts.of[RESOURCE_SIZE] = 200 * (i + 1);
        found +=
            fixture->cast.assets.items[i].weight * run_formula(fixture, i, &shares[i]).distortion;
        least += fixture->cast.assets.items[i].weight * run_formula(fixture, i, &best).distortion;
        assert_true(!i || shares[i].amounts.of[RESOURCE_SIZE] >
                              1.25 * shares[i - 1].amounts.of[RESOURCE_SIZE]);
    }
    assert_true(found < 1.01 * least);
}

static void each_gets_the_storage_that_suits_it(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    add_asset(fixture, (Formula){300, 0.05, 20, 16}, 1, NO_POOL);
    add_asset(fixture, (Formula){10, 0.05, 2, 3}, 30, NO_POOL); /* too many to stream */
    add_asset(fixture, (Formula){5, 0.8, 4, 2}, 1, NO_POOL);
    const Share *shares = must_fit(fixture);
    assert_int_equal(shares[0].storage & (STORAGE_STREAMED | STORAGE_8BPP), STORAGE_STREAMED);
    assert_false(shares[1].storage & STORAGE_STREAMED);
    assert_true(shares[2].storage & STORAGE_8BPP);
}

static void decoding_time_goes_to_those_who_gain_most(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    add_asset(fixture, (Formula){100, 0, 10, 14}, 1, NO_POOL);
    add_asset(fixture, (Formula){600, 0, 10, 14}, 1, NO_POOL);
    add_asset(fixture, (Formula){600, 0, 10, 7}, 2, NO_POOL);
    const Share *shares = must_fit(fixture);
    for (int i = 0; i < 3; i++)
        assert_int_equal(shares[i].storage, STORAGE_STREAMED | (i ? STORAGE_COMPRESSED : 0));
}

static void an_exact_fit_is_found(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    add_asset(fixture, (Formula){100, 0, 71, 4}, 1, NO_POOL);
    add_asset(fixture, (Formula){100, 0, 19, 4}, 3, NO_POOL);
    const Share *shares = must_fit(fixture);
    assert_int_equal(shares[0].amounts.of[RESOURCE_OBJS], 71);
    assert_int_equal(shares[1].amounts.of[RESOURCE_OBJS], 19);
}

static void a_pool_fits_where_its_sum_would_not(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    *PUSH(*state, &fixture->cast.groups.items[0].pools) = (Pool){"foes", 4};
    for (int i = 0; i < 3; i++) add_asset(fixture, (Formula){100, 0, 20 + 5 * i, 4}, 4, 0);
    must_fit(fixture);
    fixture->cast.groups.items[0].pools.items[0].size = 5;
    assert_false(divide_fixture(fixture).fits);
}

static void pinned_shares_and_given_limits_stand(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    add_asset(fixture, (Formula){900, 0, 10, 4}, 1, NO_POOL)->terms.limits.of[RESOURCE_SIZE] = 150;
    add_asset(fixture, (Formula){200, 0, 10, 4}, 1, NO_POOL)->terms.limits.of[RESOURCE_SIZE] = 700;
    add_asset(fixture, (Formula){300, 0, 10, 4}, 1, NO_POOL);
    const Share *shares = must_fit(fixture);
    assert_int_equal(shares[0].amounts.of[RESOURCE_SIZE], 150);
    assert_int_equal(shares[1].amounts.of[RESOURCE_SIZE], 700);
    fixture->cast.assets.items[2].is_pinned = true;
    fixture->cast.assets.items[2].share = shares[2];
    fixture->cast.assets.items[1].terms.limits.of[RESOURCE_SIZE] = UNSET;
    assert_true(share_equal(&must_fit(fixture)[2], &shares[2]));
}

static void whoever_gets_scraps_beside_pinned_shares_is_named(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    fixture->cast.groups.items[0].total.of[RESOURCE_SIZE] = 400;
    add_asset(fixture, (Formula){100, 0, 10, 4}, 1, NO_POOL);
    CastAsset *first = &fixture->cast.assets.items[0];
    first->share = must_fit(fixture)[0];
    first->share.amounts.of[RESOURCE_SIZE] = 380;
    first->is_pinned = true;
    add_asset(fixture, (Formula){100, 0, 10, 4}, 1, NO_POOL);
    Division division = divide_fixture(fixture);
    assert_true(division.fits);
    assert_string_equal(names_quoted(*state, &division.cramped), "\"a1\"");
    fixture->formulas[1].hunger = 1;
    assert_int_equal(divide_fixture(fixture).cramped.count, 0);
}

static void a_shortage_is_named_with_changes_that_work(void **state) {
    Fixture *fixture = new_fixture(*state, 1);
    fixture->cast.groups.items[0].total.of[RESOURCE_OBJS] = 100;
    add_asset(fixture, (Formula){100, 0, 40, 4}, 1, NO_POOL);
    add_asset(fixture, (Formula){100, 0, 14, 4}, 5, NO_POOL);
    Division failed = divide_fixture(fixture);
    TrialRunner runner = runner_of(fixture);
    assert_false(failed.fits);
    assert_string_equal(
        shortage_cause(*state, &fixture->cast, &failed),
        "group \"g0\" is short of OBJs: it needs 110 and has 100 (a1 takes 5 x 14, a0 40)");
    assert_string_equal(shortage_remedies(*state, &fixture->cast, &failed, &runner),
                        "with \"objs\": 110 in the \"total\" of group \"g0\", or with \"count\": 4 "
                        "for a1 in group \"g0\"");
}

static int random_below(uint32_t *seed, int end) {
    *seed = *seed * 1664525 + 1013904223;
    return (int)(*seed >> 16) % end;
}

static void assert_banks_lie_apart(const Group *group, const Share *shares) {
    unsigned taken = 0;
    for (int i = 0; i < group->members.count; i++) {
        const Share *share = &shares[group->members.items[i].asset];
        unsigned banks = ((1U << share->amounts.of[RESOURCE_COLORS] / BANK_SIZE) - 1)
                         << share->first_bank;
        assert_false(taken & banks);
        taken |= banks;
    }
    assert_in_range(taken, 0, UINT16_MAX);
}

/* Everything but OBJs can be kept, so a cast must fit exactly when those do. */
static void random_casts_of_two_groups_fit_whenever_they_can(void **state) {
    int fitted = 0;
    for (uint32_t round = 0, seed = 1; round < 60; round++) {
        Fixture *fixture = new_fixture(*state, 2);
        int objs[2] = {0};
        for (int i = 0, count = 2 + random_below(&seed, MOST_ASSETS - 1); i < count; i++) {
            Formula formula = {random_below(&seed, 300), random_below(&seed, 30) / 100.0,
                               1 + random_below(&seed, 20), 1 + random_below(&seed, 8)};
            int copies = 1 + random_below(&seed, 3), elsewhere = i ? random_below(&seed, 4) : 1;
            add_asset(fixture, formula, copies, NO_POOL);
            if (elsewhere) join(fixture, i, 1, elsewhere, NO_POOL);
            objs[0] += copies * formula.objs;
            objs[1] += elsewhere * formula.objs;
        }
        if (max_int(objs[0], objs[1]) > CONSOLE_OBJS) {
            assert_false(divide_fixture(fixture).fits);
            continue;
        }
        const Share *shares = must_fit(fixture);
        for (int i = 0; i < 2; i++) assert_banks_lie_apart(&fixture->cast.groups.items[i], shares);
        fitted++;
    }
    assert_in_range(fitted, 15, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(bytes_go_where_they_do_the_most_good),
        ARENA_TEST(each_gets_the_storage_that_suits_it),
        ARENA_TEST(decoding_time_goes_to_those_who_gain_most),
        ARENA_TEST(an_exact_fit_is_found),
        ARENA_TEST(a_pool_fits_where_its_sum_would_not),
        ARENA_TEST(pinned_shares_and_given_limits_stand),
        ARENA_TEST(whoever_gets_scraps_beside_pinned_shares_is_named),
        ARENA_TEST(a_shortage_is_named_with_changes_that_work),
        ARENA_TEST(random_casts_of_two_groups_fit_whenever_they_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
