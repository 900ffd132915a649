// What a client may report, when the player has agreed to it.
#ifndef KILN_TRUST_MISHAP_H
#define KILN_TRUST_MISHAP_H

enum { MISHAPS_IN_A_REPORT = 32 };

typedef enum Mishap {
    MISHAP_UNREACHABLE, // A download broke off.
    MISHAP_MISSING,     // The server had no such file.
    MISHAP_UNTRUSTED,   // What it sent was not what was signed, or was out of date.
    MISHAP_DISK,
    MISHAP_CORRUPT, // A stored file had changed.
    MISHAP_INVALID, // The app's own validator refused the pack.
    MISHAP_CRASH,
    MISHAP_COUNT,
} Mishap;

#define MISHAP_NAMES \
    { "unreachable", "missing", "untrusted", "disk", "corrupt", "invalid", "crash" }

#endif
