#include "room/protocol.h"

#include "base/text.h"
#include "room/finishers.h"

#include <stdio.h>
#include <string.h>

enum { AXES = 4, BUTTONS_CHANGED = 1 << AXES, EVERY_CHANGE = 2 * BUTTONS_CHANGED - 1 };
enum { MIRROR = 1, NO_HAZARDS = 2, NO_FORMULAS = 4, EVERY_SWITCH = 7 };

void kiln_read_line(KilnReader *reader, char *text, size_t room) {
    KilnBytes bytes = kiln_read_block(reader);
    reader->failed |= bytes.size >= room;
    size_t size = reader->failed ? 0 : bytes.size;
    if (size > 0) {
        memcpy(text, bytes.data, size);
    }
    text[size] = '\0';
    reader->failed |= strlen(text) != size || kiln_text_length(text) < 0;
}

KilnTicks kiln_read_tick(KilnReader *reader) {
    return (KilnTicks)kiln_read_unsigned(reader, LAST_TICK);
}

// Versions.

Version kiln_version_of(const KilnGame *game) {
    KilnBytes content = game->describe().content;
    Version version = {KILN_ROOM_PROTOCOL, KILN_ENGINE_API, KILN_ENGINE_SIM,
                       .content = kiln_hash_bytes(KILN_HASH_START, content.data, content.size)};
    snprintf(version.game, sizeof version.game, "%s", game->name);
    snprintf(version.build, sizeof version.build, "%s", game->build);
    return version;
}

KilnRoomEnd kiln_version_judge(const Version *guest, const Version *host) {
    const uint32_t numbers[][2] = {{guest->protocol, host->protocol},
                                   {guest->engine_sim, host->engine_sim},
                                   {guest->engine_api, host->engine_api}};
    if (strcmp(guest->game, host->game) != 0) {
        return KILN_END_OTHER_GAME;
    }
    for (size_t i = 0; i < KILN_COUNT(numbers); i++) {
        if (numbers[i][0] != numbers[i][1]) {
            return numbers[i][0] < numbers[i][1] ? KILN_END_OLDER : KILN_END_NEWER;
        }
    }
    return strcmp(guest->build, host->build) != 0 || guest->content != host->content
               ? KILN_END_OTHER_BUILD
               : KILN_END_NONE;
}

void kiln_write_version(KilnWriter *writer, const Version *version) {
    kiln_write_unsigned(writer, version->protocol);
    kiln_write_unsigned(writer, version->engine_api);
    kiln_write_unsigned(writer, version->engine_sim);
    kiln_write_text(writer, version->game);
    kiln_write_text(writer, version->build);
    kiln_write_wide(writer, version->content);
}

Version kiln_read_version(KilnReader *reader) {
    Version version = {kiln_read_unsigned(reader, UINT32_MAX)};
    version.engine_api = kiln_read_unsigned(reader, UINT32_MAX);
    version.engine_sim = kiln_read_unsigned(reader, UINT32_MAX);
    kiln_read_line(reader, version.game, sizeof version.game);
    kiln_read_line(reader, version.build, sizeof version.build);
    version.content = kiln_read_wide(reader);
    return version;
}

// Inputs and frames, each as its difference from the one before.

void kiln_write_input(KilnWriter *writer, KilnInput input, KilnInput before) {
    uint32_t changes = input.buttons != before.buttons ? BUTTONS_CHANGED : 0;
    for (int axis = 0; axis < AXES; axis++) {
        changes |= (uint32_t)(input.axes[axis] != before.axes[axis]) << axis;
    }
    kiln_write_unsigned(writer, changes);
    for (int axis = 0; axis < AXES; axis++) {
        if (changes >> axis & 1) {
            kiln_write_signed(writer, input.axes[axis] - before.axes[axis]);
        }
    }
    if (changes & BUTTONS_CHANGED) {
        kiln_write_unsigned(writer, input.buttons);
    }
}

KilnInput kiln_read_input(KilnReader *reader, KilnInput before) {
    uint32_t changes = kiln_read_unsigned(reader, EVERY_CHANGE);
    for (int axis = 0; axis < AXES; axis++) {
        int64_t value = before.axes[axis];
        value += changes >> axis & 1 ? kiln_read_signed(reader) : 0;
        reader->failed |= value < INT16_MIN || value > INT16_MAX;
        before.axes[axis] = (int16_t)(reader->failed ? 0 : value);
    }
    before.buttons =
        changes & BUTTONS_CHANGED ? kiln_read_unsigned(reader, UINT32_MAX) : before.buttons;
    return before;
}

void kiln_write_frame(KilnWriter *writer, const Frame *frame, const Frame *before,
                      uint32_t players) {
    kiln_write_unsigned(writer, (uint32_t)(frame->tick - before->tick));
    kiln_write_unsigned(writer, frame->bots);
    kiln_write_unsigned(writer, frame->check);
    for (uint32_t seat = 0; seat < players; seat++) {
        kiln_write_input(writer, frame->inputs[seat], before->inputs[seat]);
    }
}

Frame kiln_read_frame(KilnReader *reader, const Frame *before, uint32_t players) {
    Frame frame = {before->tick};
    frame.tick += (KilnTicks)kiln_read_unsigned(reader, (uint32_t)(LAST_TICK - before->tick));
    frame.bots = kiln_read_unsigned(reader, (1U << players) - 1);
    frame.check = kiln_read_unsigned(reader, UINT32_MAX);
    for (uint32_t seat = 0; seat < players; seat++) {
        frame.inputs[seat] = kiln_read_input(reader, before->inputs[seat]);
    }
    return frame;
}

// Plans. One whose map is not shared goes as none, and a film that is not is left out.

static void write_films(KilnWriter *writer, const KilnRoomPlan *plan, const KilnRoomSet *shared) {
    const KilnRoomFilm *end = plan->films + plan->film_count;
    uint32_t count = 0;
    for (const KilnRoomFilm *film = plan->films; film < end; film++) {
        count += kiln_room_set_has(shared, film->pack.hash);
    }
    kiln_write_unsigned(writer, count);
    for (const KilnRoomFilm *film = plan->films; film < end; film++) {
        int32_t place = kiln_set_find(shared, film->pack.hash);
        if (place >= 0) {
            kiln_write_content(writer, (KilnContentRef){(uint8_t)place, (uint16_t)film->document});
        }
    }
}

// Gives the document's place in the pack.
static uint32_t read_document(KilnReader *reader, const KilnRoomSet *shared, KilnRoomPack *pack) {
    KilnContentRef ref = kiln_read_content(reader);
    reader->failed |= ref.pack >= shared->count;
    *pack = reader->failed ? (KilnRoomPack){0} : shared->packs[ref.pack];
    return ref.document;
}

void kiln_write_plan(KilnWriter *writer, const KilnRoomPlan *plan, const KilnRoomSet *shared) {
    const KilnMatchDesc *match = &plan->match;
    int32_t place = kiln_set_find(shared, plan->pack.hash);
    kiln_write_unsigned(writer, place >= 0);
    if (place < 0) {
        return;
    }
    kiln_write_content(writer, (KilnContentRef){(uint8_t)place, (uint16_t)plan->document});
    kiln_write_unsigned(writer, plan->mirror * MIRROR | match->rules.no_hazards * NO_HAZARDS |
                                    match->rules.no_formulas * NO_FORMULAS);
    kiln_write_unsigned(writer, match->rules.pace);
    kiln_write_unsigned(writer, match->players);
    kiln_write_unsigned(writer, match->humans);
    kiln_write_unsigned(writer, match->mode);
    kiln_write_unsigned(writer, match->first_round);
    kiln_write_wide(writer, match->seed);
    kiln_write_finishers(writer, match);
    write_films(writer, plan, shared);
}

KilnRoomPlan kiln_read_plan(KilnReader *reader, const KilnRoomSet *shared, const KilnGame *game) {
    KilnRoomPlan plan = {0};
    if (!kiln_read_unsigned(reader, 1)) {
        return plan;
    }
    plan.document = read_document(reader, shared, &plan.pack);

    KilnMatchDesc *match = &plan.match;
    uint32_t switches = kiln_read_unsigned(reader, EVERY_SWITCH);
    plan.mirror = switches & MIRROR;
    match->rules.no_hazards = switches & NO_HAZARDS;
    match->rules.no_formulas = switches & NO_FORMULAS;
    match->rules.pace = (KilnPace)kiln_read_unsigned(reader, KilnPace_type.count - 1);
    match->players = kiln_read_unsigned(reader, KILN_MAX_PLAYERS);
    match->humans = kiln_read_unsigned(reader, (1U << match->players) - 1);
    match->mode = kiln_read_unsigned(reader, game->mode_count > 0 ? game->mode_count - 1 : 0);
    match->first_round = kiln_read_unsigned(reader, UINT32_MAX);
    match->seed = kiln_read_wide(reader);
    kiln_read_finishers(reader, match);
    plan.film_count = kiln_read_unsigned(reader, KILN_MAX_FILMS);
    for (KilnRoomFilm *film = plan.films; film < plan.films + plan.film_count; film++) {
        film->document = read_document(reader, shared, &film->pack);
    }
    return plan;
}

// Members and desyncs.

void kiln_write_member(KilnWriter *writer, const KilnMember *member) {
    kiln_write_unsigned(writer, member->state);
    kiln_write_text(writer, member->name);
    kiln_write_unsigned(writer, member->percent);
    kiln_write_unsigned(writer, (uint32_t)(member->seat - KILN_NO_SEAT));
}

KilnMember kiln_read_member(KilnReader *reader) {
    KilnMember member = {(KilnMemberState)kiln_read_unsigned(reader, KILN_MEMBER_AWAY)};
    kiln_read_line(reader, member.name, sizeof member.name);
    member.percent = kiln_read_unsigned(reader, 100);
    member.seat = (int32_t)kiln_read_unsigned(reader, KILN_MAX_PLAYERS) + KILN_NO_SEAT;
    return member;
}

void kiln_write_desync(KilnWriter *writer, const KilnDesync *desync) {
    kiln_write_unsigned(writer, desync->member);
    kiln_write_unsigned(writer, (uint32_t)desync->tick);
    kiln_write_unsigned(writer, (uint32_t)desync->noticed);
    kiln_write_text(writer, desync->block);
    kiln_write_text(writer, desync->field);
    kiln_write_text(writer, desync->values[0]);
    kiln_write_text(writer, desync->values[1]);
}

KilnDesync kiln_read_desync(KilnReader *reader) {
    KilnDesync desync = {kiln_read_unsigned(reader, KILN_MAX_PLAYERS - 1)};
    desync.tick = kiln_read_tick(reader);
    desync.noticed = kiln_read_tick(reader);
    kiln_read_line(reader, desync.block, sizeof desync.block);
    kiln_read_line(reader, desync.field, sizeof desync.field);
    kiln_read_line(reader, desync.values[0], sizeof desync.values[0]);
    kiln_read_line(reader, desync.values[1], sizeof desync.values[1]);
    return desync;
}
