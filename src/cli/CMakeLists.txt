if(FEELFORCE_GUI)
  set(left_out no_window.cpp)
else()
  set(left_out window_commands.cpp)
  # The check of includes reads that file even so, and an empty layer lets it pass.
  add_library(feelforce_ui INTERFACE)
  set_target_properties(feelforce_ui PROPERTIES FEELFORCE_VISIBLE_LAYERS ui)
endif()
feelforce_layer(cli USES trace draw ui EXCEPT main.cpp ${left_out})
target_link_libraries(feelforce_cli PRIVATE CLI11::CLI11)
target_compile_definitions(feelforce_cli PRIVATE FEELFORCE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile, so the one file that uses it stands alone.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(feelforce main.cpp)
feelforce_settings(feelforce)
target_link_libraries(feelforce PRIVATE feelforce_cli)
set_target_properties(feelforce PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
