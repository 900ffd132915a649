// A host with no real window or loudspeaker, whose clock, keys and pads are the test's.
#ifndef KILN_TESTS_BOOTH_H
#define KILN_TESTS_BOOTH_H

#include "support/test.h"

#include "brawl/app/app.h"
#include "host/state.h"

#define TICK (1.0 / KILN_TICK_RATE)

// Runs `kiln game` with these words after it, in a small window and with settings of its own. It
// calls `play` between opening and closing, and gives the result, which lasts until the next run.
#define BOOTH_RUN(play, ...) booth_run(play, (const char *[]){__VA_ARGS__, NULL})
const json_t *booth_run(void (*play)(Host *host), const char *const *words);

// A file in a folder that is removed when the tests end. The name lasts that long too. It is
// written if there is text, in which single quotes stand for double ones.
const char *booth_file(const char *name, const char *text);

const char *booth_option(const char *name, const char *value);

// Writes flat.json: ground 58 m wide, with spawns at x = -20, 20, -8 and 8, and any more blocks.
const char *booth_flat_map(const char *more);

// Those of a result's diagnostics, joined by spaces.
const char *booth_codes(const json_t *result);

// One frame for each tick.
void booth_wait(Host *host, int ticks);

// Plays until the screen has this title. It fails the test after three minutes of play.
void booth_reach(Host *host, const char *title);

void booth_key(SDL_Scancode key, bool down);

// Presses and releases each key in turn.
#define BOOTH_TYPE(host, ...) booth_type(host, (const SDL_Scancode[]){__VA_ARGS__, 0})
void booth_type(Host *host, const SDL_Scancode *keys);

const char *booth_title(const Host *host);
const Fighter *booth_fighter(const Host *host, int index);

// Whether the last frame has this text.
bool booth_shows(const Host *host, const char *text);

#endif
