// What the parts of the validator share.
#ifndef KILN_DOCUMENT_VALIDATOR_H
#define KILN_DOCUMENT_VALIDATOR_H

#include "document/validate.h"
#include "document/value.h"

typedef enum KilnMark { KILN_UNSEEN, KILN_ON_PATH, KILN_DONE } KilnMark;

typedef struct KilnNodeFacts {
    bool faulty; // Its block's own functions cannot be trusted with it.
    KilnMark mark;
    uint32_t depth;             // Of the longest chain of references from it.
    uint32_t shapes;            // With those of all that it refers to.
    bool woken;                 // Some action would turn it on.
    const KilnLink *tainted_by; // The link that made it look.
} KilnNodeFacts;

typedef struct KilnDocumentFacts {
    KilnNodeFacts *nodes;
    const KilnNode **by_id; // Sorted by id, then by index.
} KilnDocumentFacts;

typedef struct KilnValidator {
    KilnCheck check; // First, as kiln_check_report is given only this.
    KilnPack *pack;
    const KilnDocument *document;
    KilnDocumentFacts *facts;      // One for each of the pack's documents.
    const struct KilnPatch *patch; // While one is being checked.
    KilnReporter reporter;
    size_t errors;

    // Rows' ranges, as they were last worked out.
    const KilnField *ranged[KILN_ROWS_KEPT];
    KilnRange ranges[KILN_ROWS_KEPT];
} KilnValidator;

// NULL for a built-in node or a library's, which has been validated already.
KilnNodeFacts *kiln_validator_facts(const KilnValidator *validator, const KilnNode *node);

// Whether a value of the node being checked is a stand-in that must not be reported again.
bool kiln_validator_unread(const KilnValidator *validator, const void *address);

// Whether problems are still being reported, and so worth describing.
bool kiln_validator_listening(const KilnValidator *validator);

// A KilnVisit that checks a value against its row, and resolves it if it is a reference.
void kiln_validate_value(void *context, const KilnField *field, const KilnType *type, void *value);

// The document's block of that id, as seen from the node being checked: the one in its own group,
// or else in the groups around it. NULL when there is none.
const KilnNode *kiln_validator_find(const KilnValidator *validator, const char *id);

void kiln_check_patches(KilnValidator *validator);

// The first adds one document's assets to the pack's, and the second finishes the list.
void kiln_collect_assets(KilnValidator *validator, const KilnDocumentFacts *facts);
void kiln_check_assets(KilnValidator *validator);

void kiln_resolve_reference(KilnValidator *validator, const KilnField *field, KilnRef *ref);

// Reports and cuts loops and over-long chains of references from a node, and counts its shapes.
void kiln_follow_references(KilnValidator *validator, const KilnNode *node);

// Gives each ink of the document that names a slot its colour.
void kiln_resolve_inks(KilnValidator *validator);

#endif
