kiln_layer(kiln_import USES kiln_author PACKAGES expat zlib libzstd libsodium)
add_subdirectory(motion)
add_subdirectory(sound)
add_subdirectory(svg)
