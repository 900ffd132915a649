# The libraries that are installed for games, made from the objects of the build's own layers.

# A static and a shared library, both called `file`. Only what a public header declares is visible.
function(kiln_library name file)
  cmake_parse_arguments(PARSE_ARGV 2 library "" "" "LAYERS;USES")
  list(TRANSFORM library_LAYERS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  set_target_properties(${library_LAYERS} PROPERTIES C_VISIBILITY_PRESET hidden)
  add_library(${name}_static STATIC ${objects})
  add_library(${name}_shared SHARED ${objects})
  target_link_libraries(${name}_shared PRIVATE ${library_USES} m)
  set_target_properties(${name}_static ${name}_shared PROPERTIES
                        OUTPUT_NAME ${file} LINKER_LANGUAGE C SOVERSION 0
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/installed
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/installed
                        INSTALL_RPATH $ORIGIN)
  install(TARGETS ${name}_static ${name}_shared
          ARCHIVE DESTINATION lib LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
endfunction()

kiln_library(libkiln kiln LAYERS kiln_core kiln_builtin)
if(KILN_BAKE)
  return()
endif()

kiln_library(libkiln_client kiln-client LAYERS kiln_client kiln_trust
             USES libkiln_shared PkgConfig::kiln_trust_packages)
kiln_library(libkiln_curl kiln-curl LAYERS kiln_curl
             USES libkiln_shared PkgConfig::kiln_curl_packages)
kiln_library(libkiln_enet kiln-enet LAYERS kiln_enet
             USES libkiln_shared PkgConfig::kiln_enet_packages)

# The Studio reaches into all of those, so it is only static, and has them in it. As it is installed,
# each of its names that does not start with kiln_ is given one that does.
set(layers kiln_core kiln_builtin kiln_media kiln_render kiln_trust kiln_client kiln_curl kiln_enet
           kiln_author kiln_import kiln_import_sound kiln_gate kiln_studio kiln_remote kiln_sound
           kiln_import_motion kiln_motion_studio kiln_import_svg kiln_svg_studio kiln_host
           kiln_relay kiln_registry)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(libkiln_studio STATIC ${objects})
set_target_properties(libkiln_studio PROPERTIES OUTPUT_NAME kiln-studio LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/installed)
install(TARGETS libkiln_studio ARCHIVE DESTINATION lib)
install(CODE "
  set(archive \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/libkiln-studio.a\")
  set(nm \"${CMAKE_NM}\")
  set(objcopy \"${CMAKE_OBJCOPY}\")
  include(\"${PROJECT_SOURCE_DIR}/cmake/PrefixSymbols.cmake\")")

get_property(studio_packages GLOBAL PROPERTY kiln_packages)
list(REMOVE_DUPLICATES studio_packages)
list(JOIN studio_packages " " studio_packages)
