# Apart from the client, as linking libcurl adds 8 ms to a program's start.
kiln_layer(kiln_curl USES kiln_core PACKAGES libcurl)
