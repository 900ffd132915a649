// The player's settings, as a JSON file. docs/game.md describes it.
#ifndef KILN_HOST_SETTINGS_H
#define KILN_HOST_SETTINGS_H

#include "kiln/app.h"
#include "studio/command.h"

// Fills in each setting that the file has a good value for. A missing file is no fault, and a
// damaged one is reported and set aside. Returns whether it is safe to write to that name.
// `named` says that the user chose the file.
bool settings_read(Call *call, const char *file, bool named, KilnSettings settings);

// The caller owns the JSON.
json_t *settings_to_json(KilnSettings settings);

bool settings_write(Call *call, const char *file, json_t *json);

#endif
