// A client that has only the host's bytes poses the map as the host does, and foresees it.
#include "support/gallery.h"

#include <glob.h>

static uint8_t room[16384];

static KilnBytes write_replica(const KilnWorld *world, const KilnTickDesc *tick, uint32_t serial) {
    KilnWriter writer = {room, sizeof room};
    assert_true(kiln_write_replica(&writer, world, tick, serial) && kiln_writer_fits(&writer));
    return (KilnBytes){room, writer.size};
}

static void assert_posed_alike(const KilnScene *scene, const KilnWorld *first,
                               const KilnWorld *second) {
    assert_int_equal(kiln_world_hash(first), kiln_world_hash(second));
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        const KilnMotion *motions[] = {&kiln_world_movers(first)[i], &kiln_world_movers(second)[i]};
        assert_memory_equal(&motions[0]->now, &motions[1]->now, sizeof motions[0]->now);
        assert_memory_equal(&motions[0]->moved, &motions[1]->moved, sizeof motions[0]->moved);
        assert_int_equal(motions[0]->absent, motions[1]->absent);
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        const KilnZone *zones[] = {&kiln_world_zones(first)[i], &kiln_world_zones(second)[i]};
        assert_memory_equal(&zones[0]->box, &zones[1]->box, sizeof zones[0]->box);
        assert_int_equal(zones[0]->off, zones[1]->off);
    }
}

// The host tells the client of one tick in twenty, and those bytes are `lag` ticks on their way.
static void follow(const KilnScene *scene, uint32_t lag) {
    KilnWorld *host = NULL;
    KilnReplica *replica = NULL;
    KilnWorldDesc desc = {5, {KILN_PACE_CHAOS}};
    assert_int_equal(kiln_world_create(scene, &desc, &host, NULL), KILN_OK);
    assert_int_equal(kiln_replica_create(scene, &replica, NULL), KILN_OK);
    const int16_t signals[64] = {3, 4, 1, 2};
    KilnBody body = {1, .at = scene->markers[0].at, .size = {KILN_ONE, KILN_ONE}};
    KilnTickDesc tick = {&body, 1, .signals = signals};
    KilnBytes sent = {0};
    for (uint32_t serial = 1; serial <= (uint32_t)test_repeats(900, 3600); serial++) {
        kiln_world_step(host, &tick);
        sent = serial % 20 == 1 ? write_replica(host, &tick, serial) : sent;
        assert_true(serial % 20 != 1 + lag || kiln_replica_read(replica, sent, NULL) == KILN_OK);
        KilnReplicaView view = kiln_replica_show(replica, serial);
        assert_int_equal(view.world != NULL, serial > lag);
        if (view.world) {
            assert_posed_alike(scene, host, view.world);
        }
    }
    kiln_replica_destroy(replica);
    kiln_world_destroy(host);
}

TEST(while_bodies_keep_still_every_template_and_recipe_is_foreseen_exactly) {
    glob_t files;
    KilnEngine *engine = brawl_engine();
    assert_int_equal(glob("content/[tr]*/map/*.json", 0, NULL, &files), 0);
    assert_true(files.gl_pathc > 10);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        KilnArena arena = {0};
        KilnPack *pack = NULL;
        KilnScene *scene = NULL;
        kiln_pack_load(engine, compile_file(engine, files.gl_pathv[i], &arena), &pack, NULL);
        assert_int_equal(kiln_scene_create(engine, kiln_pack_document(pack, 0), &scene, NULL),
                         KILN_OK);
        follow(scene, 0);
        follow(scene, 10);
        kiln_scene_destroy(scene);
        kiln_pack_destroy(pack);
        kiln_arena_release(&arena);
    }
    globfree(&files);
    kiln_engine_destroy(engine);
}

#define DOOR \
    BLOCK("map.zone", "porch", "'at':" POINT(0, 0) ",'size':" POINT(2, 2)), \
        BLOCK("map.door", "door", \
              "'at':" POINT(5, 0) ",'size':" POINT(1, 2) ",'slide':" POINT( \
                  0, 2) ",'open':'porch.inside'")

static KilnFix door_height(KilnReplicaView view) {
    return kiln_world_movers(view.world)[0].now.offset.y;
}

TEST(what_a_body_did_on_the_host_corrects_the_client_and_old_bytes_do_not) {
    Gallery *host = gallery_open(ARENA(DOOR), SHOWN());
    KilnReplica *replica = NULL;
    kiln_replica_create(host->scene, &replica, NULL);
    gallery_run_to(10);
    uint8_t old[sizeof room];
    KilnBytes first = write_replica(host->world, NULL, 10);
    first.data = memcpy(old, room, first.size);
    kiln_replica_read(replica, first, NULL);
    assert_int_equal(door_height(kiln_replica_show(replica, 100)), 0);

    host->bodies[host->body_count++] = (KilnBody){9, .size = {KILN_ONE, KILN_ONE}};
    gallery_run_to(12);
    KilnBytes second = write_replica(host->world, &(KilnTickDesc){host->bodies, 1}, 12);
    assert_int_equal(kiln_replica_read(replica, second, NULL), KILN_OK);
    assert_int_equal(kiln_replica_read(replica, first, NULL), KILN_OK);
    KilnReplicaView view = kiln_replica_show(replica, 100);
    assert_int_equal(door_height(view), 2 * KILN_ONE);
    assert_true(view.body_count == 1 && view.bodies[0].id == 9);

    assert_int_equal(kiln_replica_show(replica, 5).serial, 12);
    assert_int_equal(kiln_replica_show(replica, UINT32_MAX).serial, 12 + KILN_LONGEST_PREDICTION);
    kiln_replica_destroy(replica);
}

TEST(damaged_bytes_change_nothing) {
    Gallery *host = gallery_open(ARENA(DOOR), SHOWN());
    KilnReplica *replica = NULL;
    kiln_replica_create(host->scene, &replica, NULL);
    KilnBody body = {9, .size = {KILN_ONE, KILN_ONE}};
    KilnBytes bytes = write_replica(host->world, &(KilnTickDesc){&body, 1}, 1);
    for (size_t size = 0; size < bytes.size; size++) {
        assert_int_equal(kiln_replica_read(replica, (KilnBytes){room, size}, NULL), KILN_CORRUPT);
    }
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        room[bit / 8] ^= 1U << bit % 8;
        assert_int_equal(kiln_replica_read(replica, bytes, NULL), KILN_CORRUPT);
        room[bit / 8] ^= 1U << bit % 8;
    }
    assert_null(kiln_replica_show(replica, 1).world);
    assert_int_equal(kiln_replica_read(replica, bytes, NULL), KILN_OK);
    kiln_replica_destroy(replica);
}

TEST(a_host_writes_nothing_that_a_client_would_refuse) {
    const KilnWorld *world = gallery_open(ARENA(DOOR), SHOWN())->world;
    const KilnBody bodies[] = {{.id = 32768},   {.kind = KILN_BODY_ITEM + 1},
                               {.ground = 999}, {.marker = 999},
                               {.source = 999}, {.size = {-1, 0}}};
    KilnWriter writer = {0};
    for (size_t i = 0; i < KILN_COUNT(bodies); i++) {
        assert_false(kiln_write_replica(&writer, world, &(KilnTickDesc){&bodies[i], 1}, 1));
    }
    KilnTickDesc crowd = {.body_count = KILN_MAX_REPLICATED_BODIES + 1};
    assert_false(kiln_write_replica(&writer, world, &crowd, 1));
    assert_int_equal(writer.size, 0);

    assert_true(kiln_write_replica(&writer, world, NULL, 1));
    assert_int_equal(writer.size, write_replica(world, NULL, 1).size);
}

// The counter is look, as the gore level reaches it, so it is in no snapshot.
#define LOOK_COUNTER \
    BLOCK("logic.timer", "beat", "'time':'10t','repeat':true"), \
        BLOCK("logic.and", "seen", "'in':['beat.out','game.gore == low']"), \
        BLOCK("logic.counter", "beats", "'add':'seen.out'")

TEST(look_blocks_see_each_tick_once_however_often_it_is_foreseen) {
    Gallery *host = gallery_open(ARENA(LOOK_COUNTER), SHOWN());
    KilnReplica *replica = NULL;
    kiln_replica_create(host->scene, &replica, NULL);
    KilnReplicaView view = {0};
    for (uint32_t serial = 0; serial < 100; serial += 3) {
        gallery_run_to((KilnTicks)serial);
        kiln_replica_read(replica, write_replica(host->world, NULL, serial), NULL);
        view = kiln_replica_show(replica, serial + 16);
    }
    gallery_run_to(115);
    uint32_t slot = kiln_document_slot(host->scene->document, "beats.value");
    assert_true(host->scene->document->signals[slot].node->look);
    assert_in_range(gallery_signal("beats.value"), 11, 12);
    assert_int_equal(kiln_world_signals(view.world)[slot], gallery_signal("beats.value"));
    kiln_replica_destroy(replica);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_bodies_keep_still_every_template_and_recipe_is_foreseen_exactly),
        cmocka_unit_test(what_a_body_did_on_the_host_corrects_the_client_and_old_bytes_do_not),
        cmocka_unit_test(damaged_bytes_change_nothing),
        cmocka_unit_test(a_host_writes_nothing_that_a_client_would_refuse),
        cmocka_unit_test(look_blocks_see_each_tick_once_however_often_it_is_foreseen),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
