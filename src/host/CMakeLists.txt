kiln_layer(kiln_host USES kiln_remote kiln_enet PACKAGES sdl2)

# SDL.h would otherwise bring in every x86 intrinsic, which takes longer than the file itself.
target_compile_definitions(kiln_host PUBLIC SDL_DISABLE_IMMINTRIN_H)
