// Whichever file operation or allocation fails, and wherever the process dies, the store opens with
// the old content or the new, and the next update finishes the job.
#include "delivery/rig.h"

#include <sys/wait.h>
#include <unistd.h>

#define OLD "boots 1, cape 1, hat 1"
#define NEW "cape 1, hat 2, wings 1"

static const Ware old_wares[] = {{"boots", 1, 5000}, {"cape", 1}, {"hat", 1, 9000}, {0}};
static const Ware new_wares[] = {{"cape", 1}, {"hat", 2, 9000}, {"wings", 1, 5000}, {0}};

// All that an app does in one run. Nothing in it may crash or leak, whatever fails.
static void live_a_run(Rig *rig) {
    KilnClient *client;
    if (kiln_client_open(&rig->desc, &client, NULL) != KILN_OK) {
        return;
    }
    KilnError error = {0};
    KilnStatus status =
        kiln_client_sync(client, &(KilnUpdateDesc){(const char *[]){"cape"}, 1}, &error);
    assert_true(status == KILN_OK || (status == error.status && *error.message));

    const char *now = rig_catalogue(rig, client, false);
    assert_string_equal(now, status == KILN_OK || strcmp(now, OLD) != 0 ? NEW : OLD);
    KilnLoan *loan;
    const char *hash = kiln_client_item(client, "hat")->pack;
    kiln_loan_begin(client, rig->engine, hash, KILN_USUAL_VARIANT, &loan, NULL);
    kiln_loan_end(loan);
    kiln_client_close(client);
}

// Whether it got as far as dying.
static bool die_in_a_run(Rig *rig) {
    pid_t child = fork();
    if (child == 0) {
        live_a_run(rig);
        _exit(EXIT_FAILURE);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

static void begin_with_the_old(Rig *rig) {
    rig_empty_store(rig);
    rig->version = 0;
    rig_publish(rig, old_wares);
    KilnClient *client = rig_client(rig);
    rig_sync(client);
    kiln_client_close(client);
    rig_publish(rig, new_wares);
}

static void try_every_one(Rig *rig, Countdown *countdown, Mischief mischief) {
    // There is no room for the old and the new together.
    rig->desc.capacity = 15000;
    long olds = 0;
    long news = 0;
    for (bool struck = true; struck;) {
        begin_with_the_old(rig);
        *countdown = (Countdown){olds + news, mischief};
        if (mischief == MISCHIEF_DEATH) {
            countdown->struck = die_in_a_run(rig);
        } else {
            live_a_run(rig);
        }
        struck = countdown->struck;
        *countdown = (Countdown){-1};

        KilnClient *client = rig_client(rig);
        const char *found = rig_catalogue(rig, client, true);
        bool is_old = strcmp(found, OLD) == 0;
        assert_string_equal(found, is_old ? OLD : NEW);
        olds += is_old;
        news += !is_old;

        rig_sync(client);
        assert_string_equal(rig_catalogue(rig, client, true), NEW);
        assert_false(rig_holds(rig, old_wares[0]));
        kiln_client_close(client);
    }
    print_message("%ld left the old content, and %ld the new\n", olds, news);
    assert_true(olds > 5 && news > 1);
}

static void any_one_file_operation_may_fail(void **state) {
    try_every_one(*state, &((Rig *)*state)->files, MISCHIEF_ONCE);
}

static void the_disk_may_fail_for_good_at_any_point(void **state) {
    try_every_one(*state, &((Rig *)*state)->files, MISCHIEF_FROM_THEN);
}

static void the_process_may_die_in_any_file_operation(void **state) {
    try_every_one(*state, &((Rig *)*state)->files, MISCHIEF_DEATH);
}

static void any_one_allocation_may_fail(void **state) {
    try_every_one(*state, &((Rig *)*state)->allocations, MISCHIEF_ONCE);
}

static void memory_may_run_out_for_good_at_any_point(void **state) {
    try_every_one(*state, &((Rig *)*state)->allocations, MISCHIEF_FROM_THEN);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(any_one_file_operation_may_fail),
        RIGGED(the_disk_may_fail_for_good_at_any_point),
        RIGGED(the_process_may_die_in_any_file_operation),
        RIGGED(any_one_allocation_may_fail),
        RIGGED(memory_may_run_out_for_good_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
