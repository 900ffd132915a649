kiln_layer(kiln_trust USES kiln_core PACKAGES libsodium)
set_target_properties(kiln_trust PROPERTIES OUTPUT_NAME kiln-trust)
