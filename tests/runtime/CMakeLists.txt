kiln_tests(test_content)

# The block that the manual lists is the one that is tested.
set(page ${PROJECT_SOURCE_DIR}/docs/writing-blocks.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" listing "${text}")
file(CONFIGURE OUTPUT raft.h CONTENT "${listing}" @ONLY)
target_include_directories(test_runtime_kit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
