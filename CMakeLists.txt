cmake_minimum_required(VERSION 3.22)
project(Kiln VERSION 0.1.0 LANGUAGES C)

option(KILN_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(KILN_TESTS "Build the tests" OFF)
option(KILN_BENCH "Build the benchmarks" OFF)
set(KILN_BAKE "" CACHE FILEPATH
    "To build only libkiln, as for another platform: a kiln-bake that runs on this machine")

include(cmake/Settings.cmake)

add_subdirectory(src)
if(NOT KILN_BAKE)
  add_subdirectory(games/brawl)
  add_subdirectory(apps)
  add_subdirectory(examples)
endif()

include(cmake/Install.cmake)

if(KILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(KILN_BENCH)
  add_subdirectory(bench)
endif()
