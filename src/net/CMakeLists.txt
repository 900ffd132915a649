kiln_layer(kiln_enet USES kiln_core PACKAGES libenet)
