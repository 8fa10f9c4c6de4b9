if(FEELFORCE_GUI AND NOT EMSCRIPTEN)
  feelforce_layer(cli USES ui EXCEPT main.cpp no_window.cpp)
else()
  feelforce_layer(cli USES draw EXCEPT main.cpp window_commands.cpp)
endif()
target_link_libraries(feelforce_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(feelforce_cli PRIVATE FEELFORCE_VERSION="${PROJECT_VERSION}")
# CLI11 and nlohmann/json are slow to compile, so the one file that uses each stands alone.
set_source_files_properties(command_line.cpp json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(feelforce main.cpp)
feelforce_settings(feelforce)
target_link_libraries(feelforce PRIVATE feelforce_cli)
set_target_properties(feelforce PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  # A shell does not wait for a program that has no console, and a double click opens one for a program that has. So there
  # are two, and a shell that is given `feelforce` takes the .com first.
  add_executable(feelforce_console main.cpp)
  feelforce_settings(feelforce_console)
  target_link_libraries(feelforce_console PRIVATE feelforce_cli)
  set_target_properties(feelforce_console PROPERTIES
    OUTPUT_NAME feelforce SUFFIX .com RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set_target_properties(feelforce PROPERTIES WIN32_EXECUTABLE ON)
  target_link_options(feelforce PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
  add_dependencies(feelforce feelforce_console)
endif()
