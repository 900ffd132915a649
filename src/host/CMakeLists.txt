kiln_layer(kiln_host USES kiln_studio PACKAGES sdl2)
