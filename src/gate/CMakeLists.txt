find_package(Threads REQUIRED)
kiln_layer(kiln_gate USES kiln_core kiln_author kiln_render kiln_trust Threads::Threads
           PACKAGES glib-2.0)
