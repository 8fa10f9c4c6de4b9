if(FEELFORCE_GUI)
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
