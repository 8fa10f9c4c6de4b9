# libFuzzer targets for what the project parses itself. scripts/fuzz builds and runs them.
foreach(name IN ITEMS scene path trace link)
  if(FEELFORCE_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Compiled all the same, so that they do not rot.
    add_library(fuzz_${name} OBJECT ${name}.cpp)
  endif()
  feelforce_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE feelforce_run)
endforeach()
