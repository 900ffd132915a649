kiln_layer(kiln_registry USES kiln_remote PACKAGES libmicrohttpd sqlite3 libpq)

# The dashboard is bundled with Debian's esbuild, so that building Kiln needs no Node.
find_program(KILN_ESBUILD esbuild REQUIRED)
set(sources ${PROJECT_SOURCE_DIR}/web/dashboard)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/dashboard)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${sources}/*)
file(MAKE_DIRECTORY ${bundle})
add_custom_command(
  OUTPUT ${bundle}/index.html ${bundle}/dashboard.js ${bundle}/dashboard.css
  COMMAND ${KILN_ESBUILD} dashboard=main.ts dashboard=style/main.css --bundle --target=es2020
          --log-level=warning --outdir=${bundle}
  COMMAND ${CMAKE_COMMAND} -E copy index.html ${bundle}
  WORKING_DIRECTORY ${sources}
  DEPENDS ${inputs}
  COMMENT "Bundling the dashboard"
  VERBATIM)
kiln_bake_named(dashboard files dashboard_files ${bundle} index.html dashboard.js dashboard.css)
target_sources(kiln_registry PRIVATE ${dashboard})
