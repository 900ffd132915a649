kiln_layer(kiln_author USES kiln_core PACKAGES jansson)
