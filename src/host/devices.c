#include "host/devices.h"

#include <math.h>

#define DEAD_ZONE 0.2F

static const char *const button_names[] = {
    [SDL_CONTROLLER_BUTTON_A] = "A",
    [SDL_CONTROLLER_BUTTON_B] = "B",
    [SDL_CONTROLLER_BUTTON_X] = "X",
    [SDL_CONTROLLER_BUTTON_Y] = "Y",
    [SDL_CONTROLLER_BUTTON_BACK] = "Back",
    [SDL_CONTROLLER_BUTTON_START] = "Start",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "L-stick Click",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "R-stick Click",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "LB",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "RB",
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "D-pad Up",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "D-pad Down",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "D-pad Left",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "D-pad Right",
};

// Two for each axis: its negative way, and then its positive.
static const char *const axis_names[2 * SDL_CONTROLLER_AXIS_MAX] = {
    "L-stick Left", "L-stick Right", "L-stick Up", "L-stick Down", "R-stick Left", "R-stick Right",
    "R-stick Up",   "R-stick Down",  NULL,         "LT",           NULL,           "RT",
};

bool devices_open(void) {
    // An author's pad should go on working while their editor has the keyboard.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_StopTextInput();
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void devices_close(Devices *devices) {
    for (int pad = 0; pad < KILN_MAX_PADS; pad++) {
        if (devices->pads[pad]) {
            SDL_GameControllerClose(devices->pads[pad]);
        }
    }
}

static void send_input(const Devices *devices, uint32_t device, const char *name, float value) {
    if (name && *name) {
        devices->sense(devices->context, (KilnSense){KILN_SENSE_INPUT, device, name, value});
    }
}

// The pad's device, or KILN_KEYBOARD when it is not one of ours.
static uint32_t find_pad(const Devices *devices, SDL_JoystickID id) {
    for (uint32_t pad = 0; pad < KILN_MAX_PADS; pad++) {
        if (devices->pads[pad] && devices->pads[pad] == SDL_GameControllerFromInstanceID(id)) {
            return pad + 1;
        }
    }
    return KILN_KEYBOARD;
}

// A pad takes the lowest free place, so one that is plugged in again is the same player's.
static void plug_pads(Devices *devices) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        int pad = 0;
        while (pad < KILN_MAX_PADS && devices->pads[pad]) {
            pad++;
        }
        if (pad < KILN_MAX_PADS && SDL_IsGameController(index) &&
            !find_pad(devices, SDL_JoystickGetDeviceInstanceID(index))) {
            devices->pads[pad] = SDL_GameControllerOpen(index);
            devices->connected |= (uint32_t)(devices->pads[pad] != NULL) << (pad + 1);
        }
    }
}

static void unplug_pad(Devices *devices, uint32_t device) {
    for (size_t i = 0; i < KILN_COUNT(button_names); i++) {
        send_input(devices, device, button_names[i], 0);
    }
    for (size_t i = 0; i < KILN_COUNT(axis_names); i++) {
        send_input(devices, device, axis_names[i], 0);
    }
    SDL_GameControllerClose(devices->pads[device - 1]);
    devices->pads[device - 1] = NULL;
    devices->connected &= ~(1U << device);
    devices->sense(devices->context, (KilnSense){KILN_SENSE_UNPLUG, device});
    plug_pads(devices);
}

static void move_axis(const Devices *devices, uint32_t device,
                      const SDL_ControllerAxisEvent *event) {
    float pushed = fabsf((float)event->value) / INT16_MAX;
    float value = kiln_clampf((pushed - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
    bool positive = event->value > 0;
    send_input(devices, device, axis_names[2 * event->axis + !positive], 0);
    send_input(devices, device, axis_names[2 * event->axis + positive], value);
}

static void handle_pad(Devices *devices, const SDL_Event *event) {
    uint32_t device = find_pad(devices, event->cdevice.which);
    if (device == KILN_KEYBOARD) {
        return;
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug_pad(devices, device);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(devices, device, &event->caxis);
    } else if (event->cbutton.button < KILN_COUNT(button_names)) {
        send_input(devices, device, button_names[event->cbutton.button], event->cbutton.state);
    }
}

static void point(const Devices *devices, KilnSenseKind kind, SDL_Point at, SDL_Window *window,
                  KilnPoint pixels) {
    SDL_Point size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    float scale = pixels.x / (float)kiln_max(size.x, 1);
    devices->sense(devices->context,
                   (KilnSense){kind, .at = {(float)at.x * scale, pixels.y - (float)at.y * scale}});
}

static void send_text(const Devices *devices, const char *text) {
    devices->sense(devices->context, (KilnSense){KILN_SENSE_TEXT, .input = text});
}

static bool is_paste(const SDL_KeyboardEvent *key) {
    return SDL_IsTextInputActive() && key->state == SDL_PRESSED && key->keysym.sym == SDLK_v &&
           key->keysym.mod & (KMOD_CTRL | KMOD_GUI);
}

void devices_handle(Devices *devices, const SDL_Event *event, SDL_Window *window,
                    KilnPoint pixels) {
    switch (event->type) {
    case SDL_TEXTINPUT:
        send_text(devices, event->text.text);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (is_paste(&event->key)) {
            char *text = SDL_GetClipboardText();
            send_text(devices, text);
            SDL_free(text);
        } else if (!event->key.repeat) {
            send_input(devices, KILN_KEYBOARD, SDL_GetScancodeName(event->key.keysym.scancode),
                       event->key.state);
        }
        break;
    case SDL_MOUSEMOTION:
        // A window that opens under a resting pointer is told of a motion too.
        if (event->motion.xrel != 0 || event->motion.yrel != 0) {
            point(devices, KILN_SENSE_POINTER, (SDL_Point){event->motion.x, event->motion.y},
                  window, pixels);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
        if (event->button.button == SDL_BUTTON_LEFT) {
            point(devices, KILN_SENSE_CLICK, (SDL_Point){event->button.x, event->button.y}, window,
                  pixels);
        } else if (event->button.button == SDL_BUTTON_RIGHT) {
            send_input(devices, KILN_KEYBOARD, SDL_GetScancodeName(SDL_SCANCODE_ESCAPE), 1);
            send_input(devices, KILN_KEYBOARD, SDL_GetScancodeName(SDL_SCANCODE_ESCAPE), 0);
        }
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0) {
            devices->sense(devices->context,
                           (KilnSense){KILN_SENSE_WHEEL, .value = (float)event->wheel.y});
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_pads(devices);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_pad(devices, event);
        break;
    default:
        break;
    }
}

static const char *find_name(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (names[i] && SDL_strcasecmp(names[i], name) == 0) {
            return names[i];
        }
    }
    return NULL;
}

const char *devices_find_input(const char *name, bool pad) {
    if (!pad) {
        SDL_Scancode key = SDL_GetScancodeFromName(name);
        return key == SDL_SCANCODE_UNKNOWN ? NULL : SDL_GetScancodeName(key);
    }
    const char *button = find_name(button_names, KILN_COUNT(button_names), name);
    return button ? button : find_name(axis_names, KILN_COUNT(axis_names), name);
}

// SDL has one buffer for the name of a printed key, and a screen shows many at once.
const char *devices_key_label(Devices *devices, const char *input) {
    SDL_Scancode key = SDL_GetScancodeFromName(input);
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    char *label = devices->labels[key];
    return *name && SDL_strlcpy(label, name, KEY_LABEL_SIZE) < KEY_LABEL_SIZE ? label : input;
}
