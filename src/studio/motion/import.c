// kiln import motion.
#include "author/format.h"
#include "gate/replay.h"
#include "import/draft.h"
#include "kiln/profile.h"
#include "studio/content.h"
#include "studio/motion/bout.h"
#include "studio/naming.h"
#include "studio/output.h"
#include "studio/recording.h"

#include <string.h>

typedef struct Import {
    Call *call;
    Notes notes;
    Script script;
    Stretch stretch;
    bool film;
} Import;

static bool read_time(Call *call, const char *option, KilnTicks *time) {
    *time = NO_TICK;
    return !call_given(call, option) || call_quantity(call, option, call_text(call, option),
                                                      KILN_UNIT_TIME, "0s", "3600s", time);
}

static bool read_common(Import *import) {
    static const char *const kinds[] = {"film", "motion"};
    Call *call = import->call;
    Stretch *stretch = &import->stretch;
    uint32_t kind = 0;
    if (!call_choice(call, "as", kinds, KILN_COUNT(kinds), &kind) ||
        !read_time(call, "from", &stretch->from) || !read_time(call, "to", &stretch->to)) {
        return false;
    }
    import->film = kind == 0;
    const KilnDocument *profile = kiln_engine_profile(call->engine);
    import->script.body = profile ? kiln_document_single(profile, &kiln_profile_body) : NULL;
    return (stretch->to < 0 || stretch->to > kiln_max(stretch->from, 0) ||
            call_fail(call, "usage", "Both are measured from the file's start.",
                      "--to is not after --from")) &&
           (import->script.body ||
            call_fail(call, "unsupported", "Add a profile.body block to its profile.",
                      "%s has no body to put motion on", call->game->name));
}

static bool refuse_options(Call *call, const char *const *options, const char *what) {
    for (; *options; options++) {
        if (call_given(call, *options)) {
            return call_fail(call, "usage", "Leave it out.", "--%s is for %s", *options, what);
        }
    }
    return true;
}

static bool read_joints(Call *call, const char **given) {
    for (const char *const *pair = call_values(call, "joint"); *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        if (!equals) {
            return call_fail(call, "usage", "Write it like left-wrist=Bone12.",
                             "--joint cannot be \"%s\"", *pair);
        }
        const char *name = kiln_arena_copy(call->arena, *pair, (size_t)(equals - *pair));
        size_t part = 0;
        while (part < NAMED_PARTS && strcmp(part_names[part], name) != 0) {
            part++;
        }
        if (part == NAMED_PARTS) {
            return call_fail_unknown(call, "part", name, part_names, NAMED_PARTS);
        }
        if (given[part]) {
            return call_fail(call, "usage", "Give each part one joint.", "--joint has %s twice",
                             name);
        }
        given[part] = equals + 1;
    }
    return true;
}

static bool read_capture(Import *import) {
    Call *call = import->call;
    Notes *notes = &import->notes;
    const char *given[NAMED_PARTS] = {0};
    uint32_t up = AXIS_COUNT;
    KilnFix view = 0;
    Source source;
    Capture capture;
    if (!refuse_options(call, (const char *const[]){"killer", "victim", NULL}, "a replay") ||
        !read_joints(call, given) ||
        (call_given(call, "up") && !call_choice(call, "up", axis_names, AXIS_COUNT, &up)) ||
        (call_given(call, "view") && !call_quantity(call, "view", call_text(call, "view"),
                                                    KILN_UNIT_ANGLE, "-360deg", "360deg", &view)) ||
        !source_read(&source, call->operands[0], CAPTURE_MEGABYTES, call->diagnostics) ||
        !capture_read(&capture, &source, notes)) {
        return false;
    }
    const CaptureAnimation *animation =
        capture_choose(&capture, call_text(call, "animation"), notes);
    Script *script = &import->script;
    Parts parts;
    Performance performance;
    if (!animation || !parts_find(&parts, &capture, animation, given, notes) ||
        !performance_sample(&performance, &capture, animation, &parts, import->stretch,
                            script->body, notes)) {
        return false;
    }
    double degrees = view * 360.0 / KILN_ONE;
    performance_stand(&performance, (Axis)up, notes);
    feet_add_travel(&performance, notes);
    performance_trim(&performance, import->stretch, notes);
    performance_face(&performance, call_given(call, "view") ? &degrees : NULL, notes);
    script->tracks[KILN_KILLER] = performance_retarget(&performance, script->body, notes);
    script->length = performance.count - 1;
    call_set(call, "format", json_string(capture.format));
    return true;
}

static bool read_replay(Import *import) {
    Call *call = import->call;
    Source source;
    call_set(call, "format", json_string("replay"));
    return refuse_options(call, (const char *const[]){"up", "view", "animation", "joint", NULL},
                          "BVH, FBX and glTF") &&
           source_read(&source, call->operands[0], REPLAY_MAX_MEGABYTES, call->diagnostics) &&
           bout_read(call, &source, import->stretch, &import->script, &import->notes);
}

static void report(const Import *import) {
    Call *call = import->call;
    const Notes *notes = &import->notes;
    call_set(call, "ticks", json_integer(import->script.length));
    call_set(call, "choices", json_incref(notes->choices));
    call_set(call, "mapped", json_incref(notes->mapped));
    call_set(call, "skipped", json_incref(notes->skipped));
    notes_print(notes, call->text);
    output_list(call, call_text(call, "output"));
}

// The input may take any time to arrive, so others are made to wait only now.
static void write_document(Import *import) {
    Call *call = import->call;
    const char *kind = import->film ? "film" : "motion";
    const char *name = naming_from_file(call->arena, call->operands[0]);
    const char *id = naming_choose_id(call, kind, name);
    if (!id) {
        return;
    }
    json_t *document = draft_document(kind, id, name,
                                      script_blocks(&import->script, import->film, &import->notes));
    if (draft_compile(call->engine, document, call->operands[0], call->diagnostics).data &&
        output_claim(call, !call_given(call, "force")) &&
        output_write_text(call, call_text(call, "output"),
                          format_document(call->engine, document, call->arena))) {
        call_set(call, "id", json_string(id));
        report(import);
    }
    json_decref(document);
}

static void run(Call *call) {
    Import import = {call, notes_begin(call->operands[0], call->diagnostics)};
    if (read_common(&import) && output_check_path(call, "output", !call_given(call, "force")) &&
        (recording_is_replay_name(call->operands[0]) ? read_replay(&import)
                                                     : read_capture(&import))) {
        write_document(&import);
    }
    notes_release(&import.notes);
}

extern const Command command_import_motion;

const KilnTools kiln_motion_tools = {"motion",
                                     (const Handler[]){{&command_import_motion, run}, {0}}};
