kiln_layer(kiln_trust USES kiln_core PACKAGES libsodium)
