// Sound: the list of what can be heard in a tick, the mixer that turns lists into samples, and what
// a block needs to be a source of them. Nothing here changes what is simulated. docs/sound.md is
// the tour.
#ifndef KILN_SOUND_H
#define KILN_SOUND_H

#include "kiln/pack.h"

KILN_API_BEGIN

#define KILN_BUSES(V) \
    V(KILN_BUS_EFFECTS, "effects", "Things that happen in play.") \
    V(KILN_BUS_AMBIENCE, "ambience", "The sound of the place.") \
    V(KILN_BUS_MUSIC, "music", "Scores and jingles.") \
    V(KILN_BUS_INTERFACE, "interface", "Menus. It is never ducked, hushed or paused.") \
    V(KILN_BUS_VOICE, "voice", "Speech and cries.")
KILN_ENUM(KilnBus, KILN_BUSES);
KILN_OPTIONAL(KilnOptionalBus, KilnBus);

enum { KILN_BUS_COUNT = KILN_BUS_VOICE + 1, KILN_CUE_LEVELS = 8 };

// What a source that follows the game, such as a score, is told. The source gives it its meaning.
typedef struct KilnCue {
    uint32_t section;
    float levels[KILN_CUE_LEVELS];
} KilnCue;

// One playing of a source. Every member after `volume` may be left zero.
typedef struct KilnSound {
    const KilnNode *clip; // A block that has a voicing, or NULL for silence that ducks or hushes.
    float volume;         // 1 is the source's own level.
    float pan;            // -1 is left.
    float pitch;          // 2 is an octave up and twice as fast. Zero means 1.

    // These three tell sounds apart, and are the same when a tick is played again.
    KilnTicks tick; // When it started.
    uint32_t source, ordinal;

    // A loop is listed for as long as it lasts, and follows what is listed. Any other sound is
    // listed in the tick that starts it, and plays through.
    bool loop;

    KilnOptionalBus bus;       // In place of the source's own.
    float low_pass, high_pass; // In hertz.
    float offset;              // Seconds into the source at which it starts.
    float length;              // Seconds after which it has faded out, unless it is a loop.
    float fade_in, fade_out;   // Seconds.
    float duck;                // The share that it takes off music and ambience while it plays.
    float hush;                // The share that it takes off every bus but the interface.
    KilnCue cue;
} KilnSound;

enum {
    KILN_MAX_SOUNDS = 48,
    KILN_FILM_SOURCE = 1 << 23, // Added to the index of a film's block. Its cues are just below.
    KILN_GAME_SOURCE = 1 << 24, // A game's own sources start here. Content's are below it.
};

typedef struct KilnSoundList {
    KilnSound items[KILN_MAX_SOUNDS];
    uint32_t count;
    KilnTicks tick; // The one that has just been played.
    uint64_t round; // Any number that changes whenever ticks start again.
} KilnSoundList;

// A built-in sound, such as "ui-move", or NULL. Of two with one name, the game's own counts.
const KilnNode *kiln_engine_sound(const KilnEngine *engine, const char *id);

// What a player who cannot hear it reads, or "". It lives as long as the clip's pack.
const char *kiln_sound_caption(const KilnSound *sound);

// The mixer. It has no lock of its own: the host makes sure that no two calls on one overlap. None
// of them allocates, waits or fails once it has been created.

typedef struct KilnMixer KilnMixer;

// A decoded sound file.
typedef struct KilnSamples {
    const float *data; // Interleaved, from -1 to 1.
    uint32_t frames;
    uint32_t channels; // 1 or 2.
    uint32_t rate;     // Frames a second.
} KilnSamples;

// Gives an asset's samples by its SHA-256 in hexadecimal, or false, and then the sound is silent.
// It is asked as a voice starts, perhaps on the audio thread, so it should have them ready. They
// must last until the mixer forgets or is destroyed.
typedef struct KilnSampleHost {
    bool (*find)(void *context, const char *hash, KilnSamples *samples);
    void *context;
} KilnSampleHost;

typedef struct KilnMixerDesc {
    KilnAllocator allocator;
    uint32_t rate;   // Frames a second, from 8,000 to 192,000. Zero means 48,000.
    uint32_t voices; // The most sounds at once, up to 256. Zero means 24.
    KilnSampleHost samples;
} KilnMixerDesc;

KilnStatus kiln_mixer_create(const KilnMixerDesc *desc, KilnMixer **mixer, KilnError *error);
void kiln_mixer_destroy(KilnMixer *mixer);

enum { KILN_LONGEST_ROLLBACK = 2 * KILN_TICK_RATE };

// Call it once a tick. A sound that has been heard in this round is not played again, so a rollback
// repeats nothing. To go back by more than KILN_LONGEST_ROLLBACK is to start afresh. Loops that are
// no longer listed fade out, so an empty list ends them all.
void kiln_mixer_hear(KilnMixer *mixer, const KilnSoundList *list);

// Plays a sound through once, whatever has been heard and however the game is held.
void kiln_mixer_play(KilnMixer *mixer, KilnSound sound);

// Writes `frames` pairs of left and right, each within -1 to 1. How the frames are split between
// calls changes nothing.
void kiln_mixer_render(KilnMixer *mixer, float *stereo, uint32_t frames);

// Each is a gain from 0 to 1, and starts as 1.
void kiln_mixer_set_volume(KilnMixer *mixer, KilnBus bus, float volume);
void kiln_mixer_set_master(KilnMixer *mixer, float volume);

typedef enum KilnHold {
    KILN_HOLD_NONE,
    KILN_HOLD_MUFFLED, // They go on, as if in the next room.
    KILN_HOLD_PAUSED,  // They stop, and later go on from there.
} KilnHold;

// Holds the sounds that came in lists, apart from those on the interface bus.
void kiln_mixer_hold(KilnMixer *mixer, KilnHold hold);

// Fades everything out, and at once drops every pointer into content and samples. Call it before
// destroying a pack or an engine that has been heard. Loops that are listed again take up from
// where their ticks say they are.
void kiln_mixer_forget(KilnMixer *mixer);

// The sounds that are playing or fading.
uint32_t kiln_mixer_voices(const KilnMixer *mixer);

// Being a source. A block that has a voicing and the noun "sound" can be played by anything that
// plays sounds.

enum {
    KILN_VOICE_BYTES = 1024, // Of state.
    KILN_VOICE_FRAMES = 32,  // The most that a voice is asked for at once.
};

// What a source is, before it is played.
typedef struct KilnSoundInfo {
    const char *caption; // May be NULL.
    KilnBus bus;
    float length; // Seconds that it takes to play through once.
    bool endless; // It is meant to be played as a loop.
} KilnSoundInfo;

// One playing. The mixer applies volume, pan, filters, fades and ducks to what it makes.
typedef struct KilnVoice {
    const KilnNode *clip;
    void *state;        // Zeroed, and aligned for any type.
    float rate;         // Frames a second.
    KilnRandom random;  // The same when the same sound is played again, as in a replay.
    float offset;       // Seconds into the source at which to start. May be far past its end.
    bool loop;          // It should go round without a seam. If it ends, it is started again.
    float pitch;        // As in a KilnSound, but never zero. Changes smoothly as it plays.
    const KilnCue *cue; // The latest that was listed.
    float note;         // The pitch that it should sound at, in hertz, or zero for its own.
    float length;       // Seconds until that note is let go, or zero for the source's own time.
} KilnVoice;

struct KilnCanvas;

typedef struct KilnVoicing {
    KilnSoundInfo (*describe)(const void *params);

    // Optional. Fills in the cue from the game, each time that a block lists the source.
    void (*follow)(const struct KilnCanvas *canvas, const KilnNode *node, KilnCue *cue);

    // Optional. False means that there is nothing to play.
    bool (*start)(KilnVoice *voice, const void *params);

    // Adds the next frames to both channels. False means that those were its last.
    bool (*render)(KilnVoice *voice, const void *params, float *left, float *right,
                   uint32_t frames);
} KilnVoicing;

// Asks the host for an asset's samples. False when it has none that can be played.
bool kiln_voice_samples(const KilnVoice *voice, const char *hash, KilnSamples *samples);

// A source that another plays as a part of itself.
typedef struct KilnNote {
    const KilnNode *clip;
    float volume, pan;
    float note, length; // As in a KilnVoice.
    uint32_t delay;     // In frames, from the first of those being rendered.

    // Optional: a gain that it follows as it plays. It must lie in the state of a voice that is not
    // itself a note.
    const float *level;
} KilnNote;

enum { KILN_MAX_NOTES = 48 }; // In one mixer. Past it, a voice's oldest note gives way.

// From within `render`. A voice lasts until its notes have ended.
void kiln_voice_play(KilnVoice *voice, KilnNote note);

KILN_API_END

#endif
