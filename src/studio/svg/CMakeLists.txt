# Apart from the Studio, as its libraries are slow to load.
kiln_layer(kiln_svg_studio USES kiln_studio kiln_import_svg)
