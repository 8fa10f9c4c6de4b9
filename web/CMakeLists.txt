# The target `site` makes the folder of that name, which any web server can serve as it is.
add_executable(feelforce_page ${PROJECT_SOURCE_DIR}/src/ui/shell/browser/main.cpp)
feelforce_settings(feelforce_page)
target_link_libraries(feelforce_page PRIVATE feelforce_ui feelforce_imgui embind)
target_link_options(feelforce_page PRIVATE --no-entry -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sEXPORTED_RUNTIME_METHODS=FS,ENV -sDYNAMIC_EXECUTION=0)
set_target_properties(feelforce_page PROPERTIES OUTPUT_NAME program)

set(site ${PROJECT_BINARY_DIR}/site)
file(MAKE_DIRECTORY ${site})
file(GLOB page_files CONFIGURE_DEPENDS *.html *.js)
# The page unpacks the program itself, since not every server compresses what it sends.
add_custom_target(site DEPENDS feelforce_page
  COMMAND ${CMAKE_COMMAND} -E copy ${page_files} program.js ${site}
  COMMAND gzip -9 --no-name --stdout program.wasm > ${site}/program.wasm.gz VERBATIM)

# The commands are built only to be compared with Linux's, by tests/web/commands.js.
target_link_options(feelforce PRIVATE -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain)
