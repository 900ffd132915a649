# The command with its manual page and completions, libkiln and the client with their headers, a
# CMake package, pkg-config files and the manual.
install(TARGETS kiln-cli RUNTIME DESTINATION bin COMPONENT command) # It works with nothing else.
install(TARGETS kiln-device kiln-game kiln-registry kiln-remote kiln-sound RUNTIME DESTINATION bin)
install(TARGETS kiln EXPORT Kiln ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/kiln DESTINATION include)
install(EXPORT Kiln FILE KilnConfig.cmake NAMESPACE Kiln:: DESTINATION lib/cmake/Kiln)

install(TARGETS kiln_client kiln_trust kiln_curl ARCHIVE DESTINATION lib)
foreach(package kiln kiln-client kiln-curl)
  configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig)
endforeach()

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
install(FILES examples/load.c examples/sync.c deploy/Caddyfile DESTINATION share/kiln)
install(DIRECTORY games/brawl/content/ DESTINATION share/kiln/brawl)
