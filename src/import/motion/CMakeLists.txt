kiln_layer(kiln_import_motion USES kiln_import PACKAGES assimp glib-2.0)
