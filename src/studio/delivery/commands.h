// The commands of delivery. Their handlers are in kiln-registry and kiln-remote.
#ifndef KILN_STUDIO_DELIVERY_COMMANDS_H
#define KILN_STUDIO_DELIVERY_COMMANDS_H

#include "studio/command.h"

#define USUAL_LISTEN "127.0.0.1:8770"

#define OPTION_REGISTRY \
    { \
        "registry", "URL", \
            "Its address. KILN_REGISTRY if left out, or else http://" USUAL_LISTEN "." \
    }

// For the commands that are a player's client. See remote/subscription.h.
#define OPTIONS_SUBSCRIPTION \
    OPTION_REGISTRY, \
        {"root-key", "KEY", "A root key that the app trusts, or a file of them.", \
         .repeats = true}, \
        {"channel", "live|test|internal", "Whose content to get.", "live"}, \
        {"store", "FOLDER", "Where content is kept."}, \
        {"player", "ID", "What places the player in rollouts. The user's name if left out."}, \
        {"app", "N", "The app's own version.", "1"}, { \
        "report-failures", NULL, "Tell the registry what went wrong, with nothing about who." \
    }

extern const Command command_registry, command_registry_account, command_registry_rotate,
    command_registry_backup, command_registry_restore, command_worker;

extern const Command command_publish, command_sync, command_login, command_logout, command_packs,
    command_packs_show, command_packs_attach, command_packs_approve, command_packs_reject,
    command_packs_pull, command_packs_restore, command_items, command_channels,
    command_channels_show, command_channels_release, command_channels_retire,
    command_channels_formulas, command_channels_history, command_channels_rollback, command_tokens,
    command_tokens_new, command_tokens_revoke, command_policy, command_failures, command_audit;

#endif
