kiln_layer(kiln_relay USES kiln_studio kiln_enet)
