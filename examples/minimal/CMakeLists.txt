# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_KILN_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(Minimal LANGUAGES C)

find_package(Kiln REQUIRED COMPONENTS client curl)
find_package(SDL2 REQUIRED)

add_executable(minimal main.c)
target_link_libraries(minimal PRIVATE Kiln::client_shared Kiln::curl_shared SDL2::SDL2)

# Maps name the game's weapons and signals, so this borrows Brawl's profile, and all that it uses.
file(GLOB_RECURSE documents ${Kiln_PREFIX}/share/kiln/brawl/*.json)
kiln_add_content(minimal game_content ${documents})
