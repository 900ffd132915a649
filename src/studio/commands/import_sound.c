// kiln import sound, whose handler is in kiln-sound.
#include "studio/assets/provenance.h"

static const Option options[] = {
    {"output", "DOC", "The soundset to make, or to add to.", .letter = 'o', .required = true},
    OPTIONS_PROVENANCE,
    {"loop", NULL, "They repeat: check each seam, and mend it if it clicks."},
    {"keep-level", NULL, "Leave them as loud as they are."},
    {"clip", "ID", "The id of the one file's clip. Made from the file's name if left out."},
    {"id", "ID", "A new document's id. Made from its file's name if left out."},
    {"force", NULL, "Replace a sound that has the same id."},
    {0},
};

const Command command_import_sound = {"import sound",
                                      "FILE...",
                                      1,
                                      ANY_NUMBER,
                                      "Add WAV, Ogg or FLAC files to a soundset, as clips.",
                                      options,
                                      .program = "sound"};
