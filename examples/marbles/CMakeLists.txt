# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_KILN_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(Marbles LANGUAGES C)

find_package(Kiln REQUIRED COMPONENTS studio)
find_library(CHIPMUNK chipmunk REQUIRED)

add_executable(marbles bell.c draw.c game.c main.c physics.c round.c)
target_link_libraries(marbles PRIVATE Kiln::studio ${CHIPMUNK})
kiln_add_content(marbles marbles_content profile.json)
