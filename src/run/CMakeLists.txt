feelforce_layer(run USES trace script)
if(EMSCRIPTEN)
  # With WebAssembly's exceptions, Clang 21's optimiser crashes on a coroutine here that awaits inside a `try`.
  set_source_files_properties(evaluate.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
endif()
