kiln_layer(kiln_client USES kiln_core kiln_trust)
set_target_properties(kiln_client PROPERTIES OUTPUT_NAME kiln-client)

add_subdirectory(curl)
