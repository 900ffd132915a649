find_package(Threads REQUIRED)
kiln_layer(kiln_gate USES kiln_core Threads::Threads)
