// The rows of kiln.json, pack.json and brief.json. docs/repository.md describes them.
#ifndef KILN_STUDIO_WORKSPACE_FORMS_H
#define KILN_STUDIO_WORKSPACE_FORMS_H

#include "studio/workspace/form.h"

enum { LONGEST_PROSE = 2000, MOST_LANGUAGES = 64, MOST_USED_PACKS = 64 };

#define REPOSITORY(F, R) \
    F(R, 1, KilnNames, languages, \
      "The tag of each language that the game ships in, with the documents' own first.", \
      .most = MOST_LANGUAGES)
KILN_RECORD(Repository, REPOSITORY);

#define PINNED_FILE(F, R) \
    F(R, 1, KilnName, name, "What references call it.") \
    F(R, 2, KilnText, file, "A built pack, from the manifest's folder.", .fewest = 1, .most = 1024)
KILN_RECORD(PinnedFile, PINNED_FILE);
KILN_TABLE(PinnedFiles, PinnedFile);

#define MANIFEST(F, R) \
    F(R, 1, KilnText, notes, "What the pack is for.", .most = LONGEST_PROSE, .def = "") \
    F(R, 2, KilnNames, uses, "The packs of this repository that its documents may refer to.", \
      .most = MOST_USED_PACKS) \
    F(R, 3, PinnedFiles, pins, \
      "Built packs that they may refer to: a name and an .sbp file each.", \
      .most = MOST_USED_PACKS)
KILN_RECORD(Manifest, MANIFEST);

// The attributes of a list describe its items too, so `most` bounds both the lines and the list.
KILN_LIST(BriefLines, KilnText);

#define BRIEF_THEME(F, R) \
    F(R, 1, KilnText, fiction, "The world, in a paragraph.", .most = LONGEST_PROSE, .def = "") \
    F(R, 2, KilnText, tone, "Its mood, in a few words.", .most = LONGEST_PROSE, .def = "") \
    F(R, 3, BriefLines, never, "What the game must not show or do.", .most = LONGEST_PROSE) \
    F(R, 4, KilnText, naming, "What names sound like.", .most = LONGEST_PROSE, .def = "")
KILN_RECORD(BriefTheme, BRIEF_THEME);

#define KIND_CAP(F, R) \
    F(R, 1, KilnName, kind, "A kind of document.") \
    F(R, 2, KilnInt, most, "How many of them there may be.", .min = "0", .max = "1000000")
KILN_RECORD(KindCap, KIND_CAP);
KILN_TABLE(KindCaps, KindCap);

#define BRIEF_SCOPE(F, R) \
    F(R, 1, KilnOptionalInt, packs, "The most packs.", .min = "1", .max = "1000000") \
    F(R, 2, KindCaps, documents, "For a kind of document, the most in all packs.", .most = 64)
KILN_RECORD(BriefScope, BRIEF_SCOPE);

#define BRIEF(F, R) \
    F(R, 1, KilnText, pitch, "What is being made and why it is fun, in a sentence or two.", \
      .fewest = 1, .most = LONGEST_PROSE) \
    F(R, 2, BriefLines, pillars, "A few short rules to hold each choice to.", \
      .most = LONGEST_PROSE) \
    F(R, 3, KilnText, loop, "What a player does again and again.", .most = LONGEST_PROSE, \
      .def = "") \
    F(R, 4, BriefTheme, theme, "The fiction that names and scenery keep to.", .def = "{}") \
    F(R, 5, BriefScope, scope, "Caps on how much there may be.", .def = "{}")
KILN_RECORD(Brief, BRIEF);

extern const Form form_repository, form_manifest, form_brief;

#endif
