kiln_layer(kiln_host USES kiln_remote PACKAGES sdl2)
