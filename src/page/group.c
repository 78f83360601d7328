#include "page/group.h"

#include "page/ticks.h"

static void write_cast(Json *json, const Lineup *lineup) {
    json_begin_array(json, "cast");
    for (const LineupCopy *copy = lineup->copies.items; copy < LIST_END(lineup->copies); copy++) {
        json_begin_inline_object(json, NULL);
        json_int(json, "character", copy->file);
        json_int(json, "animation", copy->animation);
        json_int(json, "x", copy->x);
        json_int(json, "y", copy->y);
        json_end(json);
    }
    json_end(json);
}

/* An amount for one of a member's copies, counted for them all. */
static long long for_all_copies(const PageGroup *shown, int member, Resource resource,
                                const Amounts *each) {
    Charge charge = charge_for(resource, each->of[resource], shown->members[member].streamed);
    return charge.once + (long long)charge.each * shown->group->members.items[member].copies;
}

static void write_resource(Json *json, const PageGroup *shown, Resource resource) {
    json_begin_inline_object(json, NULL);
    json_string(json, "key", resource_table[resource].figure);
    json_string(json, "name", resource_table[resource].name);
    json_int(json, "used", shown->usage.used.of[resource]);
    json_int(json, "limit", shown->usage.limit.of[resource]);
    json_begin_array(json, "members");
    for (int i = 0; i < shown->group->members.count; i++) {
        json_begin_object(json, NULL);
        json_int(json, "used", for_all_copies(shown, i, resource, &shown->members[i].amounts));
        if (shown->shares)
            json_int(json, "limit", for_all_copies(shown, i, resource, &shown->shares[i]));
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

void page_write_group(Payload *payload, const PageGroup *group) {
    Json *json = &payload->json;
    json_begin_object(json, "group");
    write_cast(json, group->lineup);
    json_begin_inline_array(json, "copies");
    for (int i = 0; i < group->group->members.count; i++)
        json_int(json, NULL, group->group->members.items[i].copies);
    json_end(json);
    TickWriter writer = {.payload = payload, .stage = {.ensemble = group->ensemble}};
    ticks_write(&writer, "sprites", &(PreviewClip){.ticks = ensemble_ticks(group->ensemble)},
                tick_sprites);
    json_begin_array(json, "resources");
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        write_resource(json, group, resource);
    json_end(json);
    json_end(json);
}
