#include "game/booth.h"

#include <ftw.h>

enum { MOST_WORDS = 32 };

static KilnArena arena;
static char folder[] = "/tmp/kiln-booth-XXXXXX";
static json_t *last_result;
static void (*player)(Host *host);

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place) {
    (void)file;
    (void)type;
    (void)place;
    return remove(path);
}

static void clean_up(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    json_decref(last_result);
    kiln_arena_release(&arena);
}

const char *booth_file(const char *name, const char *text) {
    static bool made;
    if (!made) {
        made = true;
        assert_non_null(mkdtemp(folder));
        atexit(clean_up);
    }
    const char *path = kiln_arena_print(&arena, "%s/%s", folder, name);
    FILE *file = text ? fopen(path, "w") : NULL;
    for (; file && *text; text++) {
        fputc(*text == '\'' ? '"' : *text, file);
    }
    assert_true(!text || (file && fclose(file) == 0));
    return path;
}

static void run(Call *call) {
    Host *host = host_open(call, &brawl_app);
    if (host) {
        player(host);
        host_close(host);
    }
}

static void give(Call *call, const char *name, const char *value) {
    for (const Option *option = command_game.options; option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            call->values[option - command_game.options][0] = value;
            return;
        }
    }
    fail_msg("there is no option %s", name);
}

const json_t *booth_run(void (*play)(Host *host), const char *const *words) {
    static int runs;
    setenv("XDG_DATA_HOME", booth_file("data", NULL), true);
    setenv("SDL_VIDEODRIVER", "dummy", false);
    setenv("SDL_AUDIODRIVER", "dummy", false);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("LANG", "C", true);
    unsetenv("LANGUAGE");

    Diagnostics diagnostics = {.arena = &arena};
    Call call = {&command_game,
                 (const Handler[]){{&command_game, run}, {0}},
                 &brawl_game,
                 .arena = &arena,
                 .result = json_object(),
                 .text = tmpfile(),
                 .diagnostics = &diagnostics};
    call.operands = KILN_NEW(&arena, const char *, MOST_WORDS);
    size_t options = 0;
    while (command_game.options[options].name) {
        options++;
    }
    call.values = KILN_NEW(&arena, const char **, options);
    for (size_t i = 0; i < options; i++) {
        call.values[i] = KILN_NEW(&arena, const char *, 2);
    }
    give(&call, "size", "320x180");
    give(&call, "renderer", "cpu");
    give(&call, "settings", booth_file(kiln_arena_print(&arena, "settings-%d.json", runs++), NULL));

    // Each word is a file, a switch, or an option joined to its value by a space.
    for (; *words; words++) {
        const char *space = strchr(*words, ' ');
        if (**words != '-') {
            call.operands[call.operand_count++] = *words;
        } else {
            give(&call, kiln_arena_copy(&arena, *words + 2, strcspn(*words + 2, " ")),
                 space ? space + 1 : "");
        }
    }
    if (call.operand_count == 0 || !strstr(call.operands[0], ".sbr")) {
        give(&call, "seed", "1");
    }
    player = play;
    call_run(&call);

    json_decref(last_result);
    last_result = call_result(&call);
    json_decref(call.result);
    fclose(call.text);
    return last_result;
}

const char *booth_option(const char *name, const char *value) {
    return kiln_arena_print(&arena, "--%s %s", name, value);
}

void booth_wait(Host *host, int ticks) {
    for (int i = 0; i < ticks; i++) {
        host_frame(host, TICK);
    }
}

void booth_reach(Host *host, const char *title) {
    for (int i = 0; i < 4 * 180 && strcmp(booth_title(host), title) != 0; i++) {
        host_frame(host, 0.25);
    }
    assert_string_equal(booth_title(host), title);
}

void booth_key(SDL_Scancode key, bool down) {
    SDL_PushEvent(&(SDL_Event){
        .key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym.scancode = key}});
}

void booth_type(Host *host, const SDL_Scancode *keys) {
    for (; *keys; keys++) {
        booth_key(*keys, true);
        booth_key(*keys, false);
        booth_wait(host, 1);
    }
}

const char *booth_title(const Host *host) {
    return brawl_app.title(host->screens);
}

const Fighter *booth_fighter(const Host *host, int index) {
    return &host->face.match->now.round.fighters[index];
}

bool booth_shows(const Host *host, const char *text) {
    for (const KilnCommand *command = host->list.commands;
         command < host->list.commands + host->list.count; command++) {
        if (command->kind == KILN_DRAW_TEXT && strstr(command->label.text, text)) {
            return true;
        }
    }
    return false;
}

const char *booth_codes(const json_t *result) {
    const json_t *diagnostics = json_object_get(result, "diagnostics");
    const char *codes = "";
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        const json_t *code = json_object_get(json_array_get(diagnostics, i), "code");
        codes = kiln_arena_print(&arena, "%s%s%s", codes, i ? " " : "", json_string_value(code));
    }
    return codes;
}

const char *booth_flat_map(const char *more) {
    return booth_file(
        "flat.json",
        kiln_arena_print(
            &arena,
            "{'doc':'map','id':'test.flat','name':'FLAT','blocks':["
            "{'b':'map.frame','id':'frame','p':{'size':['60m','30m']}},"
            "{'b':'map.solid','id':'ground','p':{'kind':'floor','top':['0m','0m'],'width':'58m'}},"
            "{'b':'map.spawns','id':'spawns','p':{'every':'0s','points':"
            "[['-20m','0m'],['20m','0m'],['-8m','0m'],['8m','0m']]}}%s]}",
            more));
}
