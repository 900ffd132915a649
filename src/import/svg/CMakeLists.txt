kiln_layer(kiln_import_svg USES kiln_import kiln_render PACKAGES librsvg-2.0 cairo-svg geos)
