# Apart from the Studio, as linking libcurl adds 8 ms to a program's start.
kiln_layer(kiln_remote USES kiln_studio kiln_client kiln_curl PACKAGES libcurl)
