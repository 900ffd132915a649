# The command, libkiln with its headers, a CMake package, a pkg-config file and the manual.
install(TARGETS kiln-cli kiln-device kiln-game kiln-sound RUNTIME DESTINATION bin)
install(TARGETS kiln EXPORT Kiln ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/kiln DESTINATION include)
install(EXPORT Kiln FILE KilnConfig.cmake NAMESPACE Kiln:: DESTINATION lib/cmake/Kiln)

configure_file(cmake/kiln.pc.in kiln.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/kiln.pc DESTINATION lib/pkgconfig)
install(DIRECTORY docs DESTINATION share/doc/kiln)
install(FILES README.md LICENSE DESTINATION share/doc/kiln)
install(FILES examples/load.c DESTINATION share/kiln)
install(DIRECTORY games/brawl/content/ DESTINATION share/kiln/brawl)
