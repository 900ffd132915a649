#include "host/device_run.h"

#include "author/member.h"
#include "base/text.h"
#include "gate/exact/device.h"
#include "host/display.h"
#include "host/timings.h"
#include "studio/arenas.h"
#include "studio/choices.h"
#include "studio/gate/gate.h"
#include "studio/preview/preview.h"
#include "studio/sheet/sheet.h"
#include "trust/digest.h"

#include <sys/utsname.h>

enum { LONGEST_NAME = 64, REPORT_MEGABYTES = 64 };

static const char *const GATE_AGAIN = "Write one with `kiln gate PACK -o REPORT`.";

typedef struct Visit {
    Call *call;
    DisplayDesc window;
    const Source *sources;
    Content content;
    json_t *report;
    Scenario
        *scenarios; // For each of the pack's documents. One that cannot be played has no ticks.
} Visit;

static bool read_options(Visit *visit) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    Call *call = visit->call;
    if (!call_given(call, "device") || !call_given(call, "report")) {
        return call_fail(call, "usage", "Run `kiln gate PACK --device NAME --report REPORT`.",
                         "a device run needs both --device and --report");
    }
    for (const Option *option = call->command->options; option->name; option++) {
        bool for_sheet = kiln_words_contain("sheet against", option->name);
        if (!option->program && !for_sheet && call_given(call, option->name)) {
            return call_fail(call, "usage", "Leave it out. The report says what is played.",
                             "--%s does not go with --device", option->name);
        }
    }
    const char *name = call_text(call, "device");
    if (!*name || strlen(name) > LONGEST_NAME || name[strspn(name, allowed)]) {
        return call_fail(call, "usage", "Use up to 64 letters, digits, dots, \"-\" and \"_\".",
                         "--device cannot be \"%s\"", name);
    }
    if (strcmp(call_text(call, "report"), "-") == 0) {
        return call_fail(call, "usage", "The run is written into it.", "--report must name a file");
    }
    uint32_t renderer = 0;
    bool valid = sheet_check_options(call) && preview_read_size(call, &visit->window.size) &&
                 call_chosen(call, "renderer", &renderer);
    visit->window.renderer = renderer;
    return valid;
}

static bool refuse_report(const Visit *visit, const char *code, const char *hint,
                          const char *message) {
    Call *call = visit->call;
    return diagnostics_add(call->diagnostics, (Diagnostic){.code = code,
                                                           .file = call_text(call, "report"),
                                                           .message = message,
                                                           .hint = hint});
}

static bool check_report(const Visit *visit) {
    KilnArena *arena = visit->call->arena;
    const KilnGame *game = visit->call->game;
    const json_t *report = visit->report;
    const json_t *devices = json_object_get(report, "devices");
    json_int_t format = json_integer_value(json_object_get(report, "format"));
    if (format > GATE_REPORT_FORMAT) {
        return refuse_report(visit, "too-new", "Update Kiln on this machine.",
                             "the report is of a later format");
    }
    if (format < 1 || !json_is_array(json_object_get(report, "stages")) ||
        (devices && !json_is_array(devices))) {
        return refuse_report(visit, "not-a-report", GATE_AGAIN, "this is not a report of the gate");
    }
    Digest digest = kiln_digest_of(visit->content.bytes);
    if (strcmp(member_or_empty(report, "hash"), digest.hex) != 0) {
        return refuse_report(visit, "wrong-pack", "Bring the same pack, or gate this one first.",
                             kiln_arena_print(arena,
                                              "the report is for the pack %.64s, and this is %s",
                                              member_or_empty(report, "hash"), digest.hex));
    }
    const char *build = kiln_arena_print(arena, "%s %s", game->name, game->build);
    json_int_t simulation = json_integer_value(json_object_get(report, "simulation"));
    return (strcmp(member_or_empty(report, "game"), build) == 0 && simulation == KILN_ENGINE_SIM) ||
           refuse_report(visit, "wrong-build", "Use one build on both machines.",
                         kiln_arena_print(arena,
                                          "the report is from %.64s with simulation %lld, and this "
                                          "is %s with simulation %d",
                                          member_or_empty(report, "game"), (long long)simulation,
                                          build, KILN_ENGINE_SIM));
}

static const json_t *find_scenario(const json_t *report, const char *id) {
    size_t index;
    const json_t *stage;
    json_array_foreach(json_object_get(report, "stages"), index, stage) {
        if (strcmp(member_or_empty(stage, "name"), "determinism") == 0) {
            return json_object_get(json_object_get(json_object_get(stage, "metrics"), id),
                                   "scenario");
        }
    }
    return NULL;
}

static bool read_scenarios(Visit *visit) {
    Call *call = visit->call;
    const KilnPack *pack = visit->content.pack;
    visit->scenarios = KILN_NEW(call->arena, Scenario, kiln_pack_count(pack));
    for (uint32_t i = 0; i < kiln_pack_count(pack); i++) {
        const KilnDocument *document = kiln_pack_document(pack, i);
        const char *id = document->header.id;
        if (kiln_kind_runs(document->kind) &&
            !scenario_read(call->game, find_scenario(visit->report, id), &visit->scenarios[i],
                           call->arena)) {
            return refuse_report(
                visit, "no-scenario", "Gate the pack again, with its determinism stage.",
                kiln_arena_print(call->arena, "the report has no whole scenario for %s", id));
        }
    }
    return rehearsal_wanted(pack) || fitting_wanted(pack) ||
           content_find_map(call, &visit->content, NULL) != NULL;
}

static bool read_inputs(Visit *visit) {
    Call *call = visit->call;
    const Source *sources = visit->sources = content_read(call);
    Source source;
    if (!sources || !content_load(call, sources, call->operand_count, &visit->content) ||
        !source_read(&source, call_text(call, "report"), REPORT_MEGABYTES, call->diagnostics)) {
        return false;
    }
    visit->report = source_parse_json(&source, call->diagnostics);
    return visit->report && check_report(visit) && read_scenarios(visit);
}

static double read_clock(void *context) {
    (void)context;
    return timings_now();
}

static KilnStatus show_frame(void *context, const KilnDrawList *list, KilnError *error) {
    SDL_PumpEvents();
    KilnStatus status = display_render(context, list, error);
    display_present(context);
    display_finish(context);
    return status;
}

static void forget_pictures(void *context) {
    display_forget(context);
}

static json_t *describe_device(KilnArena *arena, const Display *display) {
    struct utsname system = {0};
    uname(&system);
    return json_pack(
        "{s{so so si si} so ss s[ii]}", "machine", "system",
        json_text(arena, kiln_arena_print(arena, "%s %s", system.sysname, system.release)),
        "processor", json_text(arena, system.machine), "cores", SDL_GetCPUCount(), "megabytes",
        SDL_GetSystemRAM(), "renderer", json_text(arena, display_renderer(display, arena)), "video",
        SDL_GetCurrentVideoDriver(), "size", (int)display->size.x, (int)display->size.y);
}

// The whole run, or NULL after a failure.
static json_t *measure(const Visit *visit, Display *display) {
    Call *call = visit->call;
    const Content *content = &visit->content;
    DeviceRun run = {call->game,
                     {display->size, read_clock, show_frame, forget_pictures, display},
                     json_array(),
                     json_array()};
    json_t *device = describe_device(call->arena, display);
    json_object_set_new(device, "maps", run.maps);
    json_object_set_new(device, "findings", run.findings);
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        KilnStageDesc stage = {content->bytes, kiln_pack_document(content->pack, i)->header.id,
                               .libraries = content->libraries.files,
                               .library_count = content->libraries.count};
        const Scenario *scenario = &visit->scenarios[i];
        const char *id = stage.id;
        Arena arena;
        if (scenario->run.arena && !arena_find(call, scenario->run.arena, &arena)) {
            json_decref(device);
            return NULL;
        }
        run.worn = (KilnLoadout){0};
        if (scenario->run.arena && kiln_document_cosmetic(kiln_pack_document(content->pack, i))) {
            fitting_add(&run.worn, &stage, call->arena);
            stage = arena.stage;
        } else if (scenario->run.arena) {
            stage = rehearsal_stage(&stage, &arena, call->arena);
        }
        KilnError error;
        if (scenario->trail.count > 0 &&
            device_play(&run, id, stage, scenario, &error) != KILN_OK) {
            call_fail(call, "game-failed", NULL, "%s", error.message);
            json_decref(device);
            return NULL;
        }
    }
    return device;
}

static json_t *measure_in_window(Visit *visit) {
    Display display = {0};
    json_t *device = NULL;
    KilnError error = {KILN_OUT_OF_MEMORY, "no memory for text"};
    visit->window.fonts = fonts_open_leniently();
    if (!visit->window.fonts || display_open(&display, &visit->window, &error) != KILN_OK) {
        call_fail(visit->call, "no-window", "With no display, set SDL_VIDEODRIVER=offscreen.", "%s",
                  error.message);
    } else if (visit->window.renderer == RENDERER_GL && !display.gl) {
        call_fail(visit->call, "no-gl", "Leave out --renderer, and the CPU will draw.", "%s",
                  display.no_gl.message);
    } else {
        device = measure(visit, &display);
    }
    display_close(&display);
    fonts_close(visit->window.fonts);
    SDL_Quit();
    return device;
}

static void print_times(FILE *out, const json_t *map) {
    const char *tier;
    json_t *times;
    json_object_foreach(json_object_get(map, "tiers"), tier, times) {
        fprintf(out, "%s on %-6s", member_or_empty(map, "id"), tier);
        static const char *const names[] = {"p50", "p95", "worst", "first"};
        for (size_t i = 0; i < KILN_COUNT(names); i++) {
            fprintf(out, "  %s %6.2f ms", names[i],
                    json_real_value(json_object_get(times, names[i])));
        }
        fputc('\n', out);
    }
}

static void tell(const Visit *visit, const json_t *device) {
    Call *call = visit->call;
    size_t index;
    const json_t *next;
    json_array_foreach(json_object_get(device, "findings"), index, next) {
        const KilnDocument *map =
            kiln_pack_find(visit->content.pack, member_or_empty(next, "document"));
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){
                .code = kiln_arena_print(call->arena, "%s", member_or_empty(next, "code")),
                .file = content_file_of(&visit->content, map),
                .message = kiln_arena_print(call->arena, "%s", member_or_empty(next, "message")),
                .hint = kiln_arena_print(call->arena, "%s", member_or_empty(next, "hint"))});
    }
    fprintf(call->text, "%s, drawn by %s\n", member_or_empty(device, "name"),
            member_or_empty(device, "renderer"));
    json_array_foreach(json_object_get(device, "maps"), index, next) {
        print_times(call->text, next);
    }
}

static void attach(const Visit *visit, json_t *device) {
    Call *call = visit->call;
    json_t *attached = device_attach(visit->report, call_text(call, "device"), device);
    tell(visit, attached);
    if (json_is_true(json_object_get(attached, "ok")) &&
        !json_is_true(json_object_get(visit->report, "ok"))) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){
                SEVERITY_WARNING, "still-refused", call_text(call, "report"),
                .message = "this run passed, but the report refuses the pack",
                .hint = "Mend what its stages or other devices found, and run the gate again."});
    }
    call_set(call, "hash", json_incref(json_object_get(visit->report, "hash")));
    call_set(call, "device", json_incref(attached));
    report_write(call, visit->report, call_text(call, "report"));
    if (call_given(call, "sheet")) {
        sheet_write(call, visit->sources, &visit->content, visit->report, 1);
    }
}

void device_run(Call *call) {
    const KilnGame *game = call->game;
    Visit visit = {call};
    if (content_needs(call, game->bot && game->hash && game->draw, "`bot`, `hash` or `draw`") &&
        read_options(&visit) && read_inputs(&visit)) {
        json_t *device = measure_in_window(&visit);
        if (device) {
            attach(&visit, device);
        }
    }
    json_decref(visit.report);
    content_release(call, &visit.content);
}

const KilnTools kiln_device_tools = {"device", (const Handler[]){{&command_gate, device_run}, {0}}};
