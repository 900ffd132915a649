add_executable(kiln-bake bake.c)
target_link_libraries(kiln-bake PRIVATE kiln_author)
set_target_properties(kiln-bake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(kiln-cli kiln.c)
target_link_libraries(kiln-cli PRIVATE kiln_studio brawl)
set_target_properties(kiln-cli PROPERTIES OUTPUT_NAME kiln)

# kiln-NAME: the same, with the tools of that name, from a layer.
function(kiln_program name layer)
  add_executable(kiln-${name} kiln.c)
  target_compile_definitions(kiln-${name} PRIVATE TOOLS=&kiln_${name}_tools ${ARGN})
  target_link_libraries(kiln-${name} PRIVATE ${layer} brawl)

  # The tools that read this would otherwise read the one file once for each program.
  set_target_properties(kiln-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

kiln_program(game kiln_host APP=&brawl_app)
kiln_program(device kiln_host)
kiln_program(registry kiln_registry)
kiln_program(relay kiln_relay)
kiln_program(remote kiln_remote)
kiln_program(motion kiln_motion_studio)
kiln_program(sound kiln_sound)
kiln_program(svg kiln_svg_studio)
