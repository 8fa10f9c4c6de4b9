feelforce_layer(session USES draw)
target_link_libraries(feelforce_session PRIVATE Boost::headers)
# Beast is slow to compile, so the one file that uses it stands alone.
set_source_files_properties(files/share_link.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  # Clang gives a wrong signature to a job's function whose parameter is a template not yet instantiated. WebAssembly
  # minds that only once the optimiser has turned the call through its address into a direct one.
  set_source_files_properties(experiments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
endif()
