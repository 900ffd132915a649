kiln_layer(kiln_client USES kiln_core kiln_trust)

add_subdirectory(curl)
