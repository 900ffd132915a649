// The client library, as an app uses it.
#include "delivery/rig.h"

#include <pthread.h>
#include <sodium.h>
#include <stdio.h>

enum { HEAVY = 10000, MINUTE = 60 };

static const Ware hat1 = {"hat", 1};
static const Ware hat2 = {"hat", 2};

static KilnLoan *borrow(Rig *rig, KilnClient *client, const char *id) {
    KilnLoan *loan;
    assert_int_equal(kiln_loan_begin(client, rig->engine, kiln_client_item(client, id)->pack,
                                     KILN_USUAL_VARIANT, &loan, NULL),
                     KILN_OK);
    return loan;
}

TEST(a_rollout_takes_its_share_of_players_and_keeps_them_as_it_widens) {
    enum { PLAYERS = 100000 };
    static const uint32_t shares[] = {0, 100, 1000, 5000, ROLLOUT_EVERYONE};
    ListedPack pack = {kiln_ref_of((KilnBytes){(const uint8_t *)"one", 3})};
    ListedPack other = {kiln_ref_of((KilnBytes){(const uint8_t *)"two", 3}), .rollout = 1000};
    int counts[KILN_COUNT(shares)] = {0};
    int in_both = 0;
    for (int i = 0; i < PLAYERS; i++) {
        char player[32];
        snprintf(player, sizeof player, "player-%d", i);
        bool was_in = false;
        for (size_t step = 0; step < KILN_COUNT(shares); step++) {
            pack.rollout = shares[step];
            bool is_in = kiln_rollout_includes(&pack, player);
            assert_true(is_in || !was_in);
            counts[step] += was_in = is_in;
            in_both +=
                is_in && pack.rollout == other.rollout && kiln_rollout_includes(&other, player);
        }
    }
    print_message("%d of %d are in a 10%% rollout\n", counts[2], PLAYERS);
    assert_int_equal(counts[0], 0);
    assert_in_range(counts[1], 850, 1150);
    assert_in_range(counts[2], 9500, 10500);
    assert_in_range(counts[3], 49500, 50500);
    assert_int_equal(counts[4], PLAYERS);
    assert_in_range(in_both, 850, 1150);
}

static void what_was_played_longest_ago_makes_room_for_what_is_new(void **state) {
    Rig *rig = *state;
    rig->desc.capacity = 3 * HEAVY + 1000;
    rig_publish(rig, (Ware[]){{"a", 1, HEAVY}, {"b", 1, HEAVY}, {"c", 1, HEAVY}, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    for (const char *const *id = (const char *[]){"b", "c", "a", NULL}; *id; id++) {
        KilnLoan *loan = borrow(rig, client, *id);
        rig->now += MINUTE;
        kiln_loan_end(loan);
    }
    rig->now += MINUTE;
    kiln_loan_end(borrow(rig, client, "b"));
    kiln_client_close(client);

    rig->now++;
    rig_publish(rig,
                (Ware[]){{"a", 1, HEAVY}, {"b", 1, HEAVY}, {"c", 1, HEAVY}, {"d", 1, HEAVY}, {0}});
    client = rig_client(rig);
    rig_sync(client);
    assert_string_equal(rig_catalogue(rig, client, false), "a 1, c 1, d 1");

    // A room can still have it.
    Digest wanted = rig_hash(rig, (Ware){"b", 1});
    KilnUpdateDesc desc = {.wanted = (const char *[]){wanted.hex}, .wanted_count = 1};
    assert_int_equal(kiln_client_sync(client, &desc, NULL), KILN_OK);
    assert_string_equal(rig_catalogue(rig, client, true), "a 1, b 1, d 1");
    kiln_client_close(client);
}

static void what_is_on_loan_stays_until_the_loan_ends(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){hat1, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    KilnLoan *loan = borrow(rig, client, "hat");

    rig_publish(rig, (Ware[]){hat2, {0}});
    rig_sync(client);
    Digest hash = rig_hash(rig, hat1);
    KilnBytes bytes;
    assert_false(kiln_client_has(client, hash.hex));
    assert_int_equal(kiln_loan_read(loan, hash.hex, &rig->arena, &bytes, NULL), KILN_OK);

    kiln_loan_end(loan);
    rig_sync(client);
    assert_false(rig_holds(rig, hat1));
    assert_int_equal(
        kiln_loan_begin(client, rig->engine, hash.hex, KILN_USUAL_VARIANT, &loan, NULL),
        KILN_NOT_FOUND);
    kiln_client_close(client);
}

// The record of loans is put back after the client has closed, as if it had never got that far.
static const char *end_with_hat_on_loan(Rig *rig, bool crashed) {
    KilnFiles files = kiln_folder_files(rig->folder);
    KilnClient *client = rig_client(rig);
    KilnLoan *loans[] = {borrow(rig, client, "hat"), borrow(rig, client, "hat")};
    KilnBytes record;
    assert_int_equal(files.read(files.context, "loans", SIZE_MAX, &rig->arena, &record), KILN_OK);
    kiln_loan_end(loans[0]);
    kiln_loan_end(loans[1]);
    kiln_client_close(client);
    files.append(files.context, "loans", record);

    rig->desc.crashed = crashed;
    client = rig_client(rig);
    rig->desc.crashed = false;
    rig_sync(client);
    const char *catalogue = rig_catalogue(rig, client, false);
    kiln_client_close(client);
    return catalogue;
}

static void two_crashes_set_a_pack_aside_and_being_killed_does_not(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){{"cape", 1}, hat2, hat1, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    kiln_client_close(client);

    for (int i = 0; i < 3; i++) {
        assert_string_equal(end_with_hat_on_loan(rig, false), "cape 1, hat 2");
    }
    assert_string_equal(rig->report, "");
    assert_string_equal(end_with_hat_on_loan(rig, true), "cape 1, hat 2");
    assert_mentions(rig->report, "\"reason\":\"crash\"");
    assert_mentions(rig->report, rig_hash(rig, hat2).hex);
    assert_string_equal(end_with_hat_on_loan(rig, true), "cape 1, hat 1");

    rig->desc.app++;
    client = rig_client(rig);
    assert_string_equal(rig_catalogue(rig, client, true), "cape 1, hat 2");
    kiln_client_close(client);
}

static void a_pull_holds_even_when_the_disk_is_full(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){hat1, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    rig_publish(rig, (Ware[]){{"hat", 1, .pulled = true}, {0}});
    rig->files = (Countdown){1, MISCHIEF_FROM_THEN};
    assert_int_equal(kiln_client_sync(client, &(KilnUpdateDesc){0}, NULL), KILN_DISK_FAILED);
    assert_null(kiln_client_item(client, "hat"));
    kiln_client_close(client);
}

static void offline_it_tries_three_times_and_is_due_again_in_a_minute(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){hat1, {0}});
    KilnClient *client = rig_client(rig);
    assert_true(kiln_client_due(client));
    rig_sync(client);
    rig->now += 15 * MINUTE - 1;
    assert_false(kiln_client_due(client));
    rig->now++;
    assert_true(kiln_client_due(client));

    rig->offline = true;
    rig->requests = 0;
    assert_int_equal(kiln_client_sync(client, &(KilnUpdateDesc){0}, NULL), KILN_UNREACHABLE);
    assert_int_equal(rig->requests, 3);
    assert_int_equal(rig->waited, 1000);
    assert_string_equal(rig_catalogue(rig, client, true), "hat 1");
    assert_false(kiln_client_due(client));
    rig->now += MINUTE;
    assert_true(kiln_client_due(client));
    kiln_client_close(client);
}

typedef struct Meter {
    KilnProgress last;
    uint64_t stop_after;
    int steps;
} Meter;

static bool measure(void *context, KilnProgress progress) {
    Meter *meter = context;
    assert_true(progress.done >= meter->last.done && progress.done <= progress.total);
    meter->steps += progress.done > meter->last.done;
    meter->last = progress;
    return progress.done <= meter->stop_after;
}

static void progress_rises_to_its_total_and_can_stop_the_update(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){{"hat", 1, 4 * HEAVY}, {0}});
    KilnClient *client = rig_client(rig);
    Meter meter = {.stop_after = HEAVY};
    KilnUpdateDesc desc = {.progress = measure, .context = &meter};
    assert_int_equal(kiln_client_sync(client, &desc, NULL), KILN_CANCELLED);
    assert_int_equal(kiln_client_catalogue(client).count, 0);
    assert_int_equal(kiln_client_catalogue(client).waiting, 2);

    meter = (Meter){.stop_after = UINT64_MAX};
    assert_int_equal(kiln_client_sync(client, &desc, NULL), KILN_OK);
    assert_true(meter.steps > 5 && meter.last.done == meter.last.total && meter.last.total > 40000);
    assert_int_equal(kiln_client_catalogue(client).waiting, 0);
    kiln_client_close(client);
}

static void *work(void *update) {
    kiln_update_work(update);
    return NULL;
}

static void the_catalogue_changes_only_when_an_update_advances(void **state) {
    Rig *rig = *state;
    rig->desc.allocator = (KilnAllocator){0};
    rig->desc.files = kiln_folder_files(rig->folder);
    rig_publish(rig, (Ware[]){hat1, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    rig_publish(rig, (Ware[]){{"hat", 2, 50 * HEAVY}, {0}});

    KilnUpdate *update;
    assert_int_equal(kiln_update_begin(client, &(KilnUpdateDesc){0}, &update, NULL), KILN_OK);
    assert_int_equal(kiln_client_sync(client, &(KilnUpdateDesc){0}, NULL), KILN_MISUSE);
    do {
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, work, update), 0);
        assert_string_equal(rig_catalogue(rig, client, true), "hat 1");
        pthread_join(thread, NULL);
        assert_string_equal(rig_catalogue(rig, client, true), "hat 1");
    } while (kiln_update_advance(update));
    assert_int_equal(kiln_update_end(update, NULL), KILN_OK);
    assert_string_equal(rig_catalogue(rig, client, true), "hat 2");
    kiln_client_close(client);
}

static void damage_that_is_found_during_an_update_makes_the_next_due(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){hat1, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    KilnUpdate *update;
    assert_int_equal(kiln_update_begin(client, &(KilnUpdateDesc){0}, &update, NULL), KILN_OK);
    kiln_update_work(update);
    assert_true(kiln_update_advance(update));

    Digest hash = rig_hash(rig, hat1);
    KilnLoan *loan;
    kiln_folder_files(rig->folder)
        .append(rig->folder, hash.hex, (KilnBytes){(const uint8_t *)"x", 1});
    assert_int_equal(
        kiln_loan_begin(client, rig->engine, hash.hex, KILN_USUAL_VARIANT, &loan, NULL),
        KILN_CORRUPT);
    kiln_update_work(update);
    assert_false(kiln_update_advance(update));
    assert_int_equal(kiln_update_end(update, NULL), KILN_OK);
    assert_true(kiln_client_due(client));
    kiln_client_close(client);
}

static void a_store_is_for_one_channel_at_a_time_and_a_later_format_is_left_alone(void **state) {
    Rig *rig = *state;
    rig_publish(rig, (Ware[]){hat1, {0}});
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    kiln_client_close(client);
    rig->desc.channel = "test";
    client = rig_client(rig);
    assert_string_equal(rig_catalogue(rig, client, false), "");
    kiln_client_close(client);

    uint8_t later[5 + crypto_generichash_BYTES_MIN] = {0x89, 'S', 'B', 'C', 2};
    crypto_generichash(later + 5, sizeof later - 5, later, 5, NULL, 0);
    KilnFiles files = kiln_folder_files(rig->folder);
    files.remove(files.context, "state");
    files.append(files.context, "state", (KilnBytes){later, sizeof later});
    assert_int_equal(kiln_client_open(&rig->desc, &client, NULL), KILN_TOO_NEW);
    assert_true(rig_holds(rig, hat1));
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollout_takes_its_share_of_players_and_keeps_them_as_it_widens),
        RIGGED(what_was_played_longest_ago_makes_room_for_what_is_new),
        RIGGED(what_is_on_loan_stays_until_the_loan_ends),
        RIGGED(two_crashes_set_a_pack_aside_and_being_killed_does_not),
        RIGGED(a_pull_holds_even_when_the_disk_is_full),
        RIGGED(offline_it_tries_three_times_and_is_due_again_in_a_minute),
        RIGGED(progress_rises_to_its_total_and_can_stop_the_update),
        RIGGED(the_catalogue_changes_only_when_an_update_advances),
        RIGGED(damage_that_is_found_during_an_update_makes_the_next_due),
        RIGGED(a_store_is_for_one_channel_at_a_time_and_a_later_format_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
