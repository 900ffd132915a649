// kiln gate: every check that a pack must pass before it is published.
#include "studio/gate/gate.h"

#include "author/member.h"
#include "studio/arenas.h"
#include "studio/assets/store.h"
#include "studio/choices.h"
#include "studio/output.h"
#include "studio/sheet/sheet.h"
#include "studio/translate/languages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

static GateAsset read_asset(void *content, const KilnAsset *asset, KilnArena *arena) {
    AssetFile file = asset_read(asset, content_file_of(content, asset->node->document), arena);
    AssetProblems *problems = KILN_NEW(arena, AssetProblems, 1);
    *problems = asset_problems(asset, &file, arena);
    return (GateAsset){file.bytes, problems->items, problems->count};
}

static void show_progress(void *context, const char *stage, double share) {
    (void)context;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '.';
    }
    fprintf(stderr, "\r[%s] %3d%% %s\033[K", bar, (int)(share * 100), stage);
}

static const char *cache_folder(Call *call) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && *cache == '/') {
        return kiln_arena_print(call->arena, "%s/kiln/gate", cache);
    }
    return home && *home ? kiln_arena_print(call->arena, "%s/.cache/kiln/gate", home) : NULL;
}

static const char *join_operands(Call *call) {
    const char *joined = "";
    for (size_t i = 0; i < call->operand_count; i++) {
        const char *file = call->operands[i];
        file = *file == '-' && file[1] ? kiln_arena_print(call->arena, "./%s", file) : file;
        joined = kiln_arena_print(call->arena, "%s%s%s", joined, i ? " " : "",
                                  gate_shell_word(call->arena, file));
    }
    return joined;
}

static Choices stage_choices(const Call *call) {
    Choices names = {0};
    for (size_t i = 0; gate_stages[i]; i++) {
        choices_add(&names, gate_stages[i]->name, call->arena);
    }
    return names;
}

static bool read_only(Call *call, GateDesc *desc) {
    desc->only = call_given(call, "only") ? call_list(call, "only") : NULL;
    for (const char *const *name = desc->only; name && *name; name++) {
        if (!choices_find(call, stage_choices(call), "stage", *name, &(uint32_t){0})) {
            return false;
        }
    }
    return true;
}

static bool read_options(Call *call, Gate *gate, GateDesc *desc) {
    uint64_t threads =
        (uint64_t)kiln_clamp((int32_t)sysconf(_SC_NPROCESSORS_ONLN), 1, GATE_MAX_THREADS);
    bool valid = call_number(call, "seed", 0, LARGEST_SEED, &gate->seed) &&
                 (!call_given(call, "threads") ||
                  call_number(call, "threads", 1, GATE_MAX_THREADS, &threads)) &&
                 (!call_given(call, "output") || output_check(call, "output")) &&
                 (!call_given(call, "sheet") || output_check(call, "sheet"));
    gate->fast = call_given(call, "fast");
    *desc = (GateDesc){gate_stages,
                       .operands = join_operands(call),
                       .loading = call->diagnostics,
                       .threads = (uint32_t)threads,
                       .cache = call_given(call, "no-cache") ? NULL : cache_folder(call),
                       .progress = call->progress};
    if (!desc->progress && isatty(STDERR_FILENO)) {
        desc->progress = show_progress;
    }
    return valid && sheet_check_options(call) && read_only(call, desc);
}

static void print_summary(FILE *out, GateVerdict verdict) {
    size_t index;
    json_t *stage;
    json_array_foreach(json_object_get(verdict.report, "stages"), index, stage) {
        const char *skipped = member_text(stage, "skipped");
        fprintf(out, "%-12s ", member_text(stage, "name"));
        if (skipped) {
            fprintf(out, "skipped: %s\n", skipped);
        } else if (!json_is_true(json_object_get(stage, "ok"))) {
            fputs("REFUSED\n", out);
        } else {
            fputs(json_integer_value(json_object_get(stage, "checked")) ? "ok\n"
                                                                        : "nothing to check\n",
                  out);
        }
    }
    bool ok = json_is_true(json_object_get(verdict.report, "ok"));
    bool whole = json_array_size(json_object_get(verdict.report, "skipped")) == 0;
    fprintf(out, "%s the %s gate. %zu of %zu checks came from the cache.\n",
            !ok     ? "Refused by"
            : whole ? "Passed"
                    : "Passed only a part of",
            member_text(verdict.report, "depth"), verdict.reused, verdict.checks);
}

void report_write(Call *call, const json_t *report, const char *file) {
    char *text = json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    if (!text) {
        exit_out_of_memory();
    }
    if (output_write_text(call, file, kiln_arena_print(call->arena, "%s\n", text))) {
        output_list(call, file);
    }
    free(text);
}

static void check(Call *call, const Source *sources, const Content *content, const Gate *gate,
                  const GateDesc *desc) {
    GateVerdict verdict = gate_check(gate, desc);
    if (desc->progress == show_progress) {
        fputs("\r\033[K", stderr);
    }
    findings_place(call, content, verdict.report);
    print_summary(call->text, verdict);
    json_object_update(call->result, verdict.report);
    json_object_del(call->result, "ok");
    if (call_given(call, "output")) {
        report_write(call, verdict.report, call_text(call, "output"));
    }
    if (call_given(call, "sheet")) {
        sheet_write(call, sources, content, verdict.report, desc->threads);
    }
    json_decref(verdict.report);
}

static void run(Call *call) {
    Content content = {.lint = true};
    Gate gate = {call->game, call->engine, .read_asset = read_asset, .context = &content};
    GateDesc desc;
    if (!read_options(call, &gate, &desc)) {
        return;
    }
    const Source *sources = content_read(call);
    if (sources && content_load(call, sources, call->operand_count, &content)) {
        gate.bytes = content.bytes;
        gate.pack = content.pack;
        gate.libraries = content.libraries.loaded;
        gate.library_files = content.libraries.files;
        gate.library_count = content.libraries.count;
        bool staged = rehearsal_wanted(content.pack) || fitting_wanted(content.pack);
        gate.arenas = staged ? arenas_stock(call) : (Arenas){0};

        // This goes by the repository and the installed fonts, so no cached stage may do it.
        languages_check(call, &content);
    } else if (sources && call->operand_count == 1 && source_is_pack(sources)) {
        gate.bytes = (KilnBytes){(const uint8_t *)sources->text, sources->size};
    }
    if (!call->failed && sheet_check_against(call, sources, &content)) {
        check(call, sources, &content, &gate, &desc);
    }
    content_release(call, &content);
}

static const Option options[] = {
    {"fast", NULL, "Run a short form of every stage, for use while editing."},
    {"only", "STAGE,...", "Run only these after static, and report the rest as skipped.",
     .repeats = true, .choices = stage_choices},
    {"output", "REPORT", "Write the report, as JSON.", .letter = 'o'},
    {"sheet", "FILE", "Write the check sheet: one HTML page for a person to approve from."},
    {"against", "OLD", "For the sheet: the last revision, as a file or a git revision."},
    {"seed", "N", "The same seed gives the same report.", "1"},
    {"threads", "N", "One for each core if left out. The report does not depend on it."},
    {"no-cache", NULL, "Check everything again, and keep nothing."},
    {"device", "NAME", "In place of the stages, time this machine's frames and check its hashes.",
     .program = "device"},
    {"report", "REPORT", "With --device: the pack's report, which gets the run.",
     .program = "device"},
    {"size", "WxH", "With --device: of the window.", "1280x720", .program = "device"},
    {"renderer", "auto|gl|cpu", "With --device: as for kiln game.", "auto", .program = "device"},
    {0},
};

const Command command_gate = {"gate",
                              "DOC...|PACK",
                              1,
                              ANY_NUMBER,
                              "Run every check that a pack must pass to be published.",
                              options,
                              run};
