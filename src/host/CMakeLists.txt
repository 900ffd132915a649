kiln_layer(kiln_host USES kiln_remote kiln_enet PACKAGES sdl2)
