// What members wear: its cap, how it reaches the others, and that it never parts a match.
#include "online/party.h"

#include "room/state.h"

#include <stdio.h>

enum { PISTOL, SMG, RIFLE, FROST = 0x600d, FLAME = 0xf1a4e };

// Each number is another pack, and zero is a built-in.
static KilnRoomItem item_of(uint32_t pack, KilnWearSlot slot) {
    KilnRoomItem item = {.document = pack > 0 ? 300 + slot : 1, .slot = slot};
    if (pack > 0) {
        snprintf(item.pack, sizeof item.pack, "%0*x", KILN_WORN_HASH_DIGITS, 1000 - pack);
    }
    return item;
}

static KilnRoomItem skin_of(uint32_t pack, uint32_t weapons, uint32_t film) {
    KilnRoomItem item = item_of(pack, KILN_WEAR_WEAPON);
    item.weapons = weapons;
    item.premium = film != 0;
    item.film = film;
    return item;
}

static void add(KilnRoomLoadout *loadout, KilnRoomItem item) {
    loadout->items[loadout->count++] = item;
}

// One for each slot from the hat on, each in a pack of its own.
static void add_clothes(KilnRoomLoadout *loadout, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        add(loadout, item_of(10 + i, KILN_WEAR_HAT + i));
    }
}

static uint32_t wear_one(const Seat *seat, KilnRoomItem item) {
    return kiln_room_wear(seat->room, &(KilnRoomLoadout){{item}, 1});
}

static bool sees(const Seat *seat, uint32_t member, const KilnRoomLoadout *worn,
                 uint32_t left_out) {
    const KilnRoomLoadout *seen = &seat->view->loadouts[member];
    uint32_t count = 0;
    for (uint32_t i = 0; i < worn->count; i++) {
        if (left_out >> i & 1) {
            continue;
        }
        const KilnRoomItem *item = &seen->items[count++];
        if (strcmp(item->pack, worn->items[i].pack) != 0 ||
            item->document != worn->items[i].document) {
            return false;
        }
    }
    return count == seen->count;
}

// The cap. A loadout has 3 bytes of counts, 12 for a pack, 3 for an item and 6 for a film.

static size_t size_of(const Attire *attire) {
    KilnWriter measure = {0};
    kiln_write_attire(&measure, attire);
    return measure.size;
}

TEST(a_loadout_of_192_bytes_goes_whole_and_one_more_item_does_not) {
    Seat *seats = party_open(CALM);
    party_gather(3);
    KilnRoomLoadout loadout = {0};
    add_clothes(&loadout, 12);
    for (uint32_t weapon = 0; weapon < 3; weapon++) {
        add(&loadout, skin_of(10, 1U << weapon, 0));
    }
    assert_int_equal(kiln_room_wear(seats[1].room, &loadout), 0);
    assert_int_equal(size_of(&seats[1].room->attire), 3 + 12 * 12 + 15 * 3);
    PARTY_UNTIL(sees(&seats[2], 1, &loadout, 0));

    add(&loadout, item_of(0, KILN_WEAR_TRAIL));
    assert_int_equal(kiln_room_wear(seats[1].room, &loadout), 1 << 14);
    PARTY_UNTIL(sees(&seats[2], 1, &loadout, 1 << 14));
}

TEST(plain_skins_go_first_then_skins_from_packs_then_other_skins_then_clothes_from_packs) {
    // With these 75 bytes, seven things to wear make 180, and each after that adds 15.
    const KilnRoomLoadout base = {{skin_of(1, 1, 0), skin_of(0, 2, 0), skin_of(2, 4, FROST),
                                   skin_of(3, 8, FLAME), skin_of(0, 16, FLAME + 1),
                                   item_of(0, KILN_WEAR_TRAIL)},
                                  6};
    const uint32_t left_out[] = {0, 0x2, 0x3, 0xb, 0xf, 0x1f, 0x1f | 1 << 18};
    Seat *seats = party_open(CALM);
    party_gather(2);
    for (uint32_t more = 0; more < KILN_COUNT(left_out); more++) {
        KilnRoomLoadout loadout = base;
        add_clothes(&loadout, 7 + more);
        assert_int_equal(kiln_room_wear(seats[1].room, &loadout), left_out[more]);
        PARTY_UNTIL(sees(&seats[0], 1, &loadout, left_out[more]));
    }
}

TEST(every_slot_and_weapon_can_have_a_built_in_and_a_second_item_for_one_costs_nothing) {
    Seat *seats = party_open(CALM);
    party_gather(1);
    KilnRoomLoadout loadout = {0};
    for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
        add(&loadout, skin_of(0, 1U << weapon, FROST + weapon));
    }
    for (KilnWearSlot slot = KILN_WEAR_HAT; slot <= KILN_WEAR_TRAIL; slot++) {
        add(&loadout, item_of(0, slot));
    }
    assert_int_equal(kiln_room_wear(seats[0].room, &loadout), 0);
    assert_int_equal(seats[0].view->loadouts[0].count, KILN_MAX_WORN);

    loadout = (KilnRoomLoadout){0};
    for (uint32_t pack = 1; pack <= KILN_MAX_WORN; pack++) {
        add(&loadout, item_of(pack, KILN_WEAR_HAT));
    }
    assert_int_equal(kiln_room_wear(seats[0].room, &loadout), 0);
    assert_true(sees(&seats[0], 0, &loadout, ~1U));
    assert_int_equal(wear_one(&seats[0], (KilnRoomItem){"not a hash", .slot = KILN_WEAR_HAT}), 1);
}

static void send_loadout(const Seat *seat, const uint8_t *bytes, size_t size) {
    KilnWriter message = kiln_line_begin(seat->room, 0, MESSAGE_WEARING);
    kiln_write_bytes(&message, bytes, size);
    kiln_line_send(seat->room, 0, &message);
}

#define ANNOUNCE(seat, ...) \
    send_loadout(seat, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define HASH(last) 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, last

TEST(a_bad_loadout_is_dropped_and_its_sender_plays_on_in_what_they_wore) {
    Seat *seats = party_open(CALM);
    party_gather(3);
    ANNOUNCE(&seats[1], 1, HASH(7), 1, 0, 5, 1, 0);
    const KilnRoomLoadout worn = {{{"000000000000000000000007", 0x105}}, 1};
    PARTY_UNTIL(sees(&seats[2], 1, &worn, 0));

    Attire heavy = {0};
    add_clothes(&heavy.loadout, 12);
    heavy.films[PISTOL] = FROST;
    heavy.films[SMG] = FLAME;
    KilnWriter bytes = {(uint8_t[256]){0}, 256};
    kiln_write_attire(&bytes, &heavy);
    assert_int_equal(bytes.size, 195);
    send_loadout(&seats[1], bytes.data, bytes.size);
    ANNOUNCE(&seats[1], 1, HASH(7), 1, 1, 0, 0, 0);          // A pack past the table.
    ANNOUNCE(&seats[1], 0, 1, 255, 200, 0, 0);               // No such built-in.
    ANNOUNCE(&seats[1], 2, HASH(7), HASH(7), 1, 0, 0, 0, 0); // A pack twice.
    ANNOUNCE(&seats[1], 0, KILN_MAX_WORN + 1);
    ANNOUNCE(&seats[1], 0, 0, 1, 1, 0, 9); // Half a film.

    party_start(3);
    party_run(SECONDS / 2);
    party_finish();
    assert_int_equal(seats[0].view->counts.drops.malformed, 6);
    assert_true(sees(&seats[0], 1, &worn, 0) && sees(&seats[2], 1, &worn, 0));
    assert_int_equal(party_agreed(1), seats[0].view->confirmed_tick);
}

// Films.

TEST(the_host_gives_each_seat_the_films_of_its_skins_that_everyone_has) {
    Seat *seats = party_open(CALM);
    seats[2].stock = (KilnRoomSet){0};
    kiln_room_set_add(&seats[2].stock, PACK_B);
    party_gather(2);
    party_enter(2);
    PARTY_UNTIL(seats[2].view->phase == KILN_ROOM_FETCHING);
    wear_one(&seats[0], skin_of(1, 1 << PISTOL, FROST));
    kiln_room_wear(seats[2].room,
                   &(KilnRoomLoadout){{skin_of(2, 1 << SMG, 0), skin_of(3, 0x7, FLAME)}, 2});
    kiln_room_stock(seats[2].room, &seats[2].stock);
    party_leave(1);
    PARTY_UNTIL(seats[0].view->members[2].state == KILN_MEMBER_READY &&
                seats[0].view->members[1].state == KILN_MEMBER_NONE);

    // The first film is left out, as one member lacks it, and so the second is number 1.
    KilnRoomPlan plan = party_plan(PACK_B, 3);
    plan.films[plan.film_count++] = (KilnRoomFilm){party_plan(PACK_A, 0).pack, .tag = FROST};
    plan.films[plan.film_count++] = (KilnRoomFilm){plan.pack, .tag = FLAME};
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_OK);
    party_enter(3);
    PARTY_UNTIL(seats[2].view->confirmed && seats[3].view->confirmed);

    const uint8_t finishers[KILN_MAX_PLAYERS][KILN_MAX_WEAPONS] = {
        [1] = {[PISTOL] = 1, [RIFLE] = 1}};
    assert_int_equal(seats[2].view->members[2].seat, 1);
    for (int seat = 0; seat < 4; seat += seat == 0 ? 2 : 1) {
        assert_memory_equal(seats[seat].view->confirmed->desc.finishers, finishers,
                            sizeof finishers);
    }
}

// In a match.

static bool draws_the_hat(const Seat *seat, KilnArena *arena) {
    KilnDrawList list;
    kiln_draw_list_init(&list, arena, 1 << 13);
    list.origins = KILN_NEW(arena, KilnOrigin, list.capacity);
    brawl_game.draw(seat->view->shown, (KilnShot){{640, 360}, .whole_map = true}, &list);
    bool drawn = false;
    for (const KilnOrigin *origin = list.origins; origin < list.origins + list.count; origin++) {
        drawn |= origin->worn;
    }
    return drawn;
}

TEST(a_peer_draws_the_default_and_then_the_item_and_agrees_on_every_tick) {
    Seat *seats = party_open(STORMY);
    KilnArena arena = {0};
    KilnPackFile pack = {
        compile_text(
            seats[0].stage->engine,
            "{'doc':'cosmetic','id':'test.hat','blocks':[{'b':'cos.item','id':'item','p':{"
            "'slot':'hat'}}" BLOCK("cos.emitter", "dust", "'preset':'glitter','on':'crown'") "]}",
            &arena),
        PACK_A};
    const KilnLoadout hat = {&pack, &(KilnItemName){PACK_A, "test.hat"}, 1, 1};
    seats[1].drawn = true;
    party_gather(2);
    const KilnRoomLoadout worn = {{item_of(1, KILN_WEAR_HAT)}, 1};
    kiln_room_wear(seats[0].room, &worn);
    party_start(3);
    PARTY_UNTIL(seats[1].view->confirmed_tick > SECONDS / 2);
    assert_true(sees(&seats[1], 0, &worn, 0));
    assert_false(draws_the_hat(&seats[1], &arena));

    // Its sparks build up through rollbacks only if both of the matches wear it.
    assert_int_equal(kiln_room_dress(seats[1].room, 0, &hat, NULL), KILN_OK);
    uint32_t rollbacks = seats[1].view->counts.rollbacks;
    party_enter(2);
    PARTY_UNTIL(seats[2].view->confirmed && seats[1].view->counts.rollbacks > rollbacks + 3);
    assert_true(sees(&seats[2], 0, &worn, 0));
    assert_true(draws_the_hat(&seats[1], &arena));
    KilnObservation confirmed;
    brawl_game.observe(seats[1].view->confirmed, &confirmed);
    assert_non_null(confirmed.outfits[0]);

    party_finish();
    assert_int_equal(party_agreed(1), seats[0].view->confirmed_tick);
    assert_int_equal(seats[0].view->counts.desyncs, 0);
    kiln_arena_release(&arena);
}

TEST(in_a_match_a_members_changes_are_spaced_out_and_what_a_leaver_wore_is_forgotten) {
    Seat *seats = party_open(CALM);
    party_gather(2);
    wear_one(&seats[1], item_of(1, KILN_WEAR_HAT));
    PARTY_UNTIL(seats[0].view->loadouts[1].count == 1);
    party_start(2);
    for (uint32_t pack = 2; pack <= 9; pack++) {
        wear_one(&seats[1], item_of(pack, KILN_WEAR_HAT));
        party_run(SECONDS / 2);
        assert_string_equal(seats[0].view->loadouts[1].items[0].pack, item_of(1, 0).pack);
    }
    party_run(SECONDS);
    assert_string_equal(seats[0].view->loadouts[1].items[0].pack, item_of(9, 0).pack);

    party_leave(1);
    PARTY_UNTIL(seats[0].view->members[1].state == KILN_MEMBER_NONE);
    assert_int_equal(seats[0].view->loadouts[1].count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loadout_of_192_bytes_goes_whole_and_one_more_item_does_not),
        cmocka_unit_test(
            plain_skins_go_first_then_skins_from_packs_then_other_skins_then_clothes_from_packs),
        cmocka_unit_test(
            every_slot_and_weapon_can_have_a_built_in_and_a_second_item_for_one_costs_nothing),
        cmocka_unit_test(a_bad_loadout_is_dropped_and_its_sender_plays_on_in_what_they_wore),
        cmocka_unit_test(the_host_gives_each_seat_the_films_of_its_skins_that_everyone_has),
        cmocka_unit_test(a_peer_draws_the_default_and_then_the_item_and_agrees_on_every_tick),
        cmocka_unit_test(
            in_a_match_a_members_changes_are_spaced_out_and_what_a_leaver_wore_is_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, party_close);
}
