// The keyboard, the mouse and pads: SDL's events become senses with names.
#ifndef KILN_HOST_DEVICES_H
#define KILN_HOST_DEVICES_H

#include "kiln/app.h"

#include <SDL.h>

enum { KEY_LABEL_SIZE = 24 };

typedef struct Devices {
    SDL_GameController *pads[KILN_MAX_PADS];
    uint32_t connected; // A bit for each pad's device.

    void (*sense)(void *context, KilnSense sense);
    void *context;

    char labels[SDL_NUM_SCANCODES][KEY_LABEL_SIZE];
} Devices;

// False, with SDL's error set, when there can be no pads. The rest works either way.
bool devices_open(void);
void devices_close(Devices *devices);

// `pixels` is the size of the window's picture.
void devices_handle(Devices *devices, const SDL_Event *event, SDL_Window *window, KilnPoint pixels);

// The lasting name of the input that `name` means, whatever its case, or NULL.
const char *devices_find_input(const char *name, bool pad);

const char *devices_key_label(Devices *devices, const char *input);

#endif
