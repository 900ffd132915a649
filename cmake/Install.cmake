# The libraries with their headers, a CMake package and pkg-config files. Then, unless only libkiln
# is being built, the command with its manual page and completions, the examples and the manual.
include(CMakePackageConfigHelpers)
include(cmake/Libraries.cmake)

install(DIRECTORY include/kiln DESTINATION include)

if(WIN32)
  set(kiln_shared_location [[IMPORTED_LOCATION "${Kiln_PREFIX}/bin/lib${file}.dll"
                          IMPORTED_IMPLIB "${Kiln_PREFIX}/lib/lib${file}.dll.a"]])
else()
  set(kiln_shared_location [[IMPORTED_LOCATION "${Kiln_PREFIX}/lib/lib${file}.so.0"]])
endif()
configure_file(cmake/KilnConfig.cmake.in package/KilnConfig.cmake @ONLY)
write_basic_package_version_file(package/KilnConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION lib/cmake/Kiln)

set(packages kiln)
if(NOT KILN_BAKE)
  list(APPEND packages kiln-client kiln-curl kiln-enet kiln-studio)
endif()
foreach(package ${packages})
  configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig)
endforeach()

if(KILN_BAKE)
  return()
endif()

install(TARGETS kiln-cli RUNTIME DESTINATION bin COMPONENT command) # It works with nothing else.
install(TARGETS kiln-bake kiln-device kiln-game kiln-motion kiln-registry kiln-relay kiln-remote
        kiln-sound kiln-svg RUNTIME DESTINATION bin)

# Installs what a command of the built kiln prints, as share/PATH.
function(kiln_install_printed path)
  get_filename_component(folder share/${path} DIRECTORY)
  set(file ${PROJECT_BINARY_DIR}/share/${path})
  add_custom_command(OUTPUT ${file} COMMAND kiln-cli ${ARGN} -o ${file} DEPENDS kiln-cli VERBATIM)
  set_property(GLOBAL APPEND PROPERTY kiln_printed ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

kiln_install_printed(man/man1/kiln.1 man)
kiln_install_printed(bash-completion/completions/kiln completion bash)
kiln_install_printed(zsh/site-functions/_kiln completion zsh)
kiln_install_printed(fish/vendor_completions.d/kiln.fish completion fish)
get_property(printed GLOBAL PROPERTY kiln_printed)
add_custom_target(kiln-printed ALL DEPENDS ${printed})

install(DIRECTORY docs DESTINATION share/doc/kiln)
install(FILES README.md LICENSE DESTINATION share/doc/kiln)
install(FILES deploy/Caddyfile DESTINATION share/kiln)
install(DIRECTORY examples/minimal examples/marbles examples/unity DESTINATION share/kiln/examples)
install(DIRECTORY games/brawl/content/ DESTINATION share/kiln/brawl)
