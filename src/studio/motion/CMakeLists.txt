# Apart from the Studio, as its library is slow to load.
kiln_layer(kiln_motion_studio USES kiln_studio kiln_import_motion)
