#include "trust/seal.h"

#include <sodium.h>
#include <string.h>

enum { SEAL_FORMAT = 1 };

static const uint8_t magic[] = {0x89, 'S', 'B', 'S'};

typedef struct Draft {
    Purpose purpose;
    const KeyPair *key;
    KilnBytes payload;
} Draft;

const char *kiln_seal_noun(SealRole role) {
    static const char *const nouns[SEAL_ROLE_COUNT] = {"the root document", "the envelope",
                                                       "the content list", "the kill list"};
    return nouns[role];
}

static void write_sealed(KilnWriter *writer, const void *value) {
    const Draft *draft = value;
    kiln_write_bytes(writer, magic, sizeof magic);
    kiln_write_unsigned(writer, SEAL_FORMAT);
    kiln_write_unsigned(writer, draft->purpose.role);
    kiln_write_text(writer, draft->purpose.game);
    kiln_write_text(writer, draft->purpose.channel);
    kiln_write_key(writer, &draft->key->public);
    kiln_write_block(writer, draft->payload);

    uint8_t signature[SIGNATURE_BYTES] = {0};
    if (writer->data) {
        crypto_sign_detached(signature, NULL, writer->data, writer->size, draft->key->secret);
    }
    kiln_write_bytes(writer, signature, sizeof signature);
}

KilnBytes kiln_seal(KilnArena *arena, Purpose purpose, const KeyPair *key, KilnBytes payload) {
    KilnBytes file = kiln_wire_encode(arena, write_sealed, &(Draft){purpose, key, payload});
    return arena->exhausted ? (KilnBytes){0} : file;
}

static bool reads_as(KilnReader *reader, const char *text) {
    KilnBytes found = kiln_read_block(reader);
    return found.data && found.size == strlen(text) && memcmp(found.data, text, found.size) == 0;
}

KilnStatus kiln_seal_reopen(KilnBytes file, Purpose purpose, Sealed *sealed, KilnError *error) {
    const char *noun = kiln_seal_noun(purpose.role);
    KilnReader reader = {file};
    const uint8_t *start = kiln_read_bytes(&reader, sizeof magic);
    if (!start || memcmp(start, magic, sizeof magic) != 0) {
        return kiln_fail(error, KILN_UNTRUSTED, "%s is not a signed file", noun);
    }
    uint32_t format = kiln_read_unsigned(&reader, UINT32_MAX);
    if (format > SEAL_FORMAT) {
        return kiln_fail(error, KILN_TOO_NEW, "%s has format %u, and this app reads %d", noun,
                         (unsigned)format, SEAL_FORMAT);
    }
    bool same_role = kiln_read_unsigned(&reader, UINT32_MAX) == purpose.role;
    bool same_game = reads_as(&reader, purpose.game);
    bool same_channel = reads_as(&reader, purpose.channel);
    sealed->signer = kiln_read_key(&reader);
    sealed->payload = kiln_read_block(&reader);
    if (reader.failed || format == 0 || reader.rest.size != SIGNATURE_BYTES) {
        return kiln_fail(error, KILN_UNTRUSTED, "%s is cut short or damaged", noun);
    }
    if (!same_role || !same_game || !same_channel) {
        return kiln_fail(error, KILN_UNTRUSTED, "%s was signed for another %s", noun,
                         !same_role   ? "purpose"
                         : !same_game ? "game"
                                      : "channel");
    }
    return KILN_OK;
}

KilnStatus kiln_seal_open(KilnBytes file, Purpose purpose, PublicKeys trusted, Sealed *sealed,
                          KilnError *error) {
    KilnStatus status = kiln_seal_reopen(file, purpose, sealed, error);
    if (status != KILN_OK) {
        return status;
    }
    const char *noun = kiln_seal_noun(purpose.role);
    if (!kiln_keys_hold(trusted, &sealed->signer)) {
        return kiln_fail(error, KILN_UNTRUSTED, "%s is signed by an unknown or retired key", noun);
    }
    size_t covered = file.size - SIGNATURE_BYTES;
    if (crypto_sign_verify_detached(file.data + covered, file.data, covered,
                                    sealed->signer.bytes) != 0) {
        return kiln_fail(error, KILN_UNTRUSTED, "%s does not match its signature", noun);
    }
    return KILN_OK;
}
