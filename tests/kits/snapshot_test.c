// A world's state, packed for another machine.
#include "support/ring.h"

enum { ROOM = 256 };

#define CLOCKWORK \
    ARENA(BLOCK("logic.timer", "beat", "'time':'0.5s','repeat':true"), \
          BLOCK("logic.counter", "beats", "'add':'beat.out','max':7"), \
          BLOCK("map.mover", "lift", "'points':[" POINT(0, 2) "," POINT(9, 2) "]"))

TEST(a_snapshot_takes_a_world_back_to_its_moment) {
    KilnMatch *match = ring_open(CLOCKWORK, ALONE());
    size_t size = kiln_snapshot_size(match->stage->scene);
    assert_in_range(size, 1, ROOM);
    uint8_t snapshot[ROOM];
    ring_hold(IDLE, 100);
    kiln_snapshot_write(match->world, snapshot);
    uint64_t hash = kiln_world_hash(match->world);
    KilnFix lift = kiln_world_movers(match->world)[0].now.offset.x;

    ring_hold(IDLE, 100);
    assert_int_equal(ring_signal("beats.value"), 6);
    assert_int_equal(kiln_snapshot_read(match->world, (KilnBytes){snapshot, size}, NULL), KILN_OK);
    assert_int_equal(kiln_world_tick(match->world), 100);
    assert_int_equal(ring_signal("beats.value"), 3);
    assert_int_equal(kiln_world_movers(match->world)[0].now.offset.x, lift);
    assert_int_equal(kiln_world_hash(match->world), hash);
}

TEST(a_short_long_or_altered_snapshot_changes_nothing) {
    KilnMatch *match = ring_open(CLOCKWORK, ALONE());
    size_t size = kiln_snapshot_size(match->stage->scene);
    uint8_t snapshot[ROOM + 1] = {0};
    kiln_snapshot_write(match->world, snapshot);
    ring_hold(IDLE, 100);
    uint64_t hash = kiln_world_hash(match->world);

    for (size_t wrong = 0; wrong <= size + 1; wrong += wrong + 1 == size ? 2 : 1) {
        assert_int_equal(kiln_snapshot_read(match->world, (KilnBytes){snapshot, wrong}, NULL),
                         KILN_CORRUPT);
    }
    for (size_t bit = 0; bit < size * 8; bit++) {
        snapshot[bit / 8] ^= 1 << bit % 8;
        assert_int_equal(kiln_snapshot_read(match->world, (KilnBytes){snapshot, size}, NULL),
                         KILN_CORRUPT);
        snapshot[bit / 8] ^= 1 << bit % 8;
    }
    assert_int_equal(kiln_world_hash(match->world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_takes_a_world_back_to_its_moment),
        cmocka_unit_test(a_short_long_or_altered_snapshot_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
