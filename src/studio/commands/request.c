// kiln request: records what no block can say, and lists what is most wanted.
#include "author/disk.h"
#include "author/format.h"
#include "author/member.h"
#include "base/text.h"
#include "document/engine.h"
#include "studio/changes/errand.h"
#include "studio/changes/filing.h"
#include "studio/changes/plain.h"
#include "studio/output.h"
#include "studio/workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

#define REQUESTS_FOLDER "requests"

enum { NEEDS_SHOWN = 3, MOST_ITEMS = 64 };

static bool is_block_name(const char *name) {
    return is_line(name) && *name >= 'a' &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._-")];
}

// The block of that name, or else of a near one, or NULL. The kit is the part most often mistaken.
static const KilnBlock *find_existing(const KilnEngine *engine, const char *name) {
    const char *words[] = {name, strrchr(name, '.') ? strrchr(name, '.') + 1 : name};
    const KilnBlock *block = kiln_engine_block(engine, name);
    for (size_t word = 0; !block && word < KILN_COUNT(words); word++) {
        KilnGuess guess = {.word = words[word]};
        for (uint32_t i = 0; i < engine->block_count; i++) {
            kiln_guess_offer(&guess, engine->blocks[i]->name);
        }
        block = guess.best ? kiln_engine_block(engine, guess.best) : NULL;
    }
    return block;
}

// Listing.

// Reports what is wrong with it, and gives NULL.
static json_t *read_request(Call *call, const char *file) {
    json_t *record = filing_read(call, file, "request", &(Source){0});
    const char *block = NULL;
    const char *need = NULL;
    json_error_t error;
    if (record && json_unpack_ex(record, &error, 0, "{ss s{ss}}", "need", &need, "proposed",
                                 "block", &block) != 0) {
        filing_refuse(call, file, "request", error.text);
    } else if (record && !is_block_name(block)) {
        filing_refuse(call, file, "request", "what it proposes is not a block's name");
    } else {
        return record;
    }
    json_decref(record);
    return NULL;
}

static void add_to_group(Call *call, json_t *groups, const char *file, json_t *record) {
    const char *block = member_text(json_object_get(record, "proposed"), "block");
    if (!json_object_get(groups, block)) {
        const KilnBlock *existing = find_existing(call->engine, block);
        json_object_set_new(groups, block,
                            json_pack("{ss si ss? s[]}", "block", block, "count", 0, "existing",
                                      existing ? existing->name : NULL, "requests"));
    }
    json_t *group = json_object_get(groups, block);
    json_t *count = json_object_get(group, "count");
    json_integer_set(count, json_integer_value(count) + 1);
    json_array_append_new(json_object_get(group, "requests"),
                          json_pack("{so sO}", "file", json_text(call->arena, file), "need",
                                    json_object_get(record, "need")));
}

// Under each proposed block's name. The caller owns it.
static json_t *read_groups(Call *call, const char *folder) {
    json_t *groups = json_object();
    for (const char *const *name = filing_list(call, folder); *name; name++) {
        const char *file = kiln_arena_print(call->arena, "%s/%s.json", folder, *name);
        Call aside = aside_begin(call);
        json_t *record = read_request(&aside, file);
        aside_warn(call, &aside);
        if (record) {
            add_to_group(call, groups, file, record);
        }
        json_decref(record);
    }
    return groups;
}

static json_int_t count_of(const json_t *group) {
    return json_integer_value(json_object_get(group, "count"));
}

static int compare_groups(const void *first, const void *second) {
    const json_t *a = *(json_t *const *)first;
    const json_t *b = *(json_t *const *)second;
    int order = (count_of(a) < count_of(b)) - (count_of(a) > count_of(b));
    return order ? order : strcmp(member_text(a, "block"), member_text(b, "block"));
}

static void print_group(Call *call, const json_t *group) {
    const char *block = member_text(group, "block");
    const char *existing = member_text(group, "existing");
    const char *note = !existing ? ""
                       : strcmp(existing, block) == 0
                           ? "  (it exists)"
                           : kiln_arena_print(call->arena, "  (see %s)", existing);
    print_row(call, "%3lld  %s%s", count_of(group), block, note);
    const json_t *requests = json_object_get(group, "requests");
    for (size_t i = 0; i < json_array_size(requests) && i < NEEDS_SHOWN; i++) {
        print_lines(call->text, "       ", member_text(json_array_get(requests, i), "need"));
    }
    if (count_of(group) > NEEDS_SHOWN) {
        print_row(call, "       ... and %lld more", count_of(group) - NEEDS_SHOWN);
    }
}

static void list_requests(Call *call, const char *folder) {
    json_t *groups = read_groups(call, folder);
    json_t **sorted = KILN_NEW(call->arena, json_t *, json_object_size(groups) + 1);
    size_t count = 0;
    for (void *next = json_object_iter(groups); next; next = json_object_iter_next(groups, next)) {
        sorted[count++] = json_object_iter_value(next);
    }
    qsort(sorted, count, sizeof *sorted, compare_groups);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append(list, sorted[i]);
        print_group(call, sorted[i]);
    }
    fputs(count == 0 ? "There are none. `kiln request --help` says how to make one.\n" : "",
          call->text);
    call_set(call, "blocks", list);
    json_decref(groups);
}

// Recording.

static size_t count_values(const Call *call, const char *name) {
    size_t count = 0;
    while (call_values(call, name)[count]) {
        count++;
    }
    return count;
}

static bool check_usage(Call *call) {
    if (call->operand_count == 0 || !call_given(call, "need") || !call_given(call, "example")) {
        return call_fail(call, "usage", "With no arguments, it lists the requests.",
                         "a request needs a BLOCK, a --need and an --example");
    }
    if (!is_block_name(call->operands[0])) {
        return call_fail(call, "usage", "Write it in lower case, as KIT.NAME.",
                         "\"%s\" could not be a block's name", call->operands[0]);
    }
    if (count_values(call, "example") > MOST_ITEMS || count_values(call, "param") > MOST_ITEMS) {
        return call_fail(call, "usage", "Keep those that matter most.",
                         "that is over the limit of %d examples or parameters", MOST_ITEMS);
    }
    return call_check_passage(call, "need") && call_check_passage(call, "example") &&
           call_check_passage(call, "param") && call_check_line(call, "where") &&
           call_check_line(call, "author");
}

static bool read_params(Call *call, json_t *params) {
    for (const char *const *value = call_values(call, "param"); *value; value++) {
        size_t length = strcspn(*value, "=");
        const char *name = kiln_arena_copy(call->arena, *value, length);
        if (length == 0 || !(*value)[length] || !(*value)[length + 1] || strchr(name, ' ') ||
            json_object_get(params, name)) {
            return call_fail(
                call, "usage",
                "Give each once, as in --param 'length=How long it is, from 1m to 20m'.",
                "--param cannot be \"%s\"", *value);
        }
        json_object_set_new(params, name, json_string(*value + length + 1));
    }
    return true;
}

// It is recorded all the same, as the block that exists may lack what is needed.
static void point_out_existing(Call *call, const char *name, const char *file) {
    const KilnBlock *block = find_existing(call->engine, name);
    call_set(call, "existing", block ? json_string(block->name) : json_null());
    if (block) {
        const char *message =
            kiln_arena_print(call->arena, "there is already a block %s", block->name);
        const char *hint = kiln_arena_print(
            call->arena, "%s If `kiln docs %s` shows that it will do, delete this request.",
            block->summary, block->name);
        diagnostics_add(call->diagnostics, (Diagnostic){SEVERITY_WARNING, "block-exists", file,
                                                        .message = message, .hint = hint});
    }
}

static void record_request(Call *call, const char *folder, json_t *params) {
    const char *block = call->operands[0];
    json_t *examples = json_array();
    for (const char *const *example = call_values(call, "example"); *example; example++) {
        json_array_append_new(examples, json_string(*example));
    }
    json_t *record = json_pack("{si ss so s{ss sO} ss* ss*}", "request", FILING_VERSION, "need",
                               call_text(call, "need"), "examples", examples, "proposed", "block",
                               block, "params", params, "where", call_text(call, "where"), "author",
                               call_text(call, "author"));

    // It is named before it is dated, so that asking again in the very same words counts once.
    const char *id = filing_id(block, record, call->arena);
    const char *file = kiln_arena_print(call->arena, "%s/%s.json", folder, id);
    json_object_set_new(record, "created", json_string(filing_time(call->arena)));
    bool known = disk_exists(file);
    bool recorded = known || output_write_text(call, file, format_json(record, call->arena));
    json_decref(record);
    if (!recorded) {
        return;
    }
    if (known) {
        fprintf(call->text, "It is recorded already, in %s\n", file);
    } else {
        output_list(call, file);
    }
    json_t *groups = read_groups(call, folder);
    json_int_t count = count_of(json_object_get(groups, block));
    json_decref(groups);
    call_set(call, "file", json_text(call->arena, file));
    call_set(call, "count", json_integer(count));
    fprintf(call->text, "%s has %lld request%s.\n", block, count, count == 1 ? "" : "s");
    point_out_existing(call, block, file);
}

static void run(Call *call) {
    const char *root = workspace_require(call, ".");
    if (!root) {
        return;
    }
    bool recording = call->operand_count > 0;
    for (const Option *option = call->command->options; option->name; option++) {
        recording |= call_given(call, option->name);
    }
    const char *folder = path_join(call->arena, root, REQUESTS_FOLDER);
    json_t *params = json_object();
    if (!recording) {
        list_requests(call, folder);
    } else if (check_usage(call) && read_params(call, params)) {
        record_request(call, folder, params);
    }
    json_decref(params);
}

static const Option options[] = {
    {"need", "TEXT", "What players should see and feel, and what you tried."},
    {"example", "TEXT", "One way that content would use it.", .repeats = true},
    {"param", "NAME=MEANING", "A parameter that the block would have.", .repeats = true},
    {"where", "TEXT", "Where the gap was hit: a document, a change or a command."},
    {"author", "NAME", "Who asks."},
    {0},
};

const Command command_request = {
    "request",
    "[BLOCK]",
    0,
    1,
    "Ask for a block that does not exist, or list what has been asked for.",
    options,
    run};
