// kiln import svg, whose handler is in kiln-svg.
#include "studio/command.h"

static const Option options[] = {
    {"output", "DOC", "Where to write it.", .letter = 'o', .required = true},
    {"slot", "SLOT", "Make a cosmetic, such as a hat, and not just a rig."},
    {"on", "ANCHOR", "Where the cosmetic is worn, such as hands. The slot's usual if left out."},
    {"weapon", "NAME", "The weapon that it stands in for, with --slot weapon."},
    {"budget", "N", "Simplify it to this many shapes. A slot's own budget if left out."},
    {"size", "LENGTH", "Its longer side, such as 50cm. Worked out if left out."},
    {"angle", "ANGLE", "Turns it anticlockwise. For a weapon, worked out if left out."},
    {"mirror", NULL, "Swaps its left and right, before it is turned."},
    {"move", "X,Y", "Moves it from where it would be, as in 2cm,-5cm."},
    {"outline", "LENGTH", "A dark edge round it, or 0m. If left out, only a cosmetic has one."},
    {"colour", "COLOUR", "For an icon drawn in currentColor, such as #ffc83d."},
    {"background", "keep|drop", "One that fills the page. If left out, only a cosmetic drops it."},
    {"id", "ID", "The document's id. Made from the file's name if left out."},
    {"force", NULL, "Replace the file if it exists."},
    {0},
};

const Command command_import_svg = {"import svg",
                                    "FILE",
                                    1,
                                    1,
                                    "Make a rig, or a cosmetic such as a hat, from an SVG drawing.",
                                    options,
                                    .program = "svg"};
