# libFuzzer targets for what the project parses itself. scripts/fuzz builds and runs them.
foreach(name IN ITEMS scene path trace link share)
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
# One file of the session's is enough, and the whole layer is slow to build with the sanitizers.
if(FEELFORCE_FUZZ)
  target_sources(fuzz_share PRIVATE ${PROJECT_SOURCE_DIR}/src/session/files/share_link.cpp)
endif()
target_link_libraries(fuzz_share PRIVATE Boost::headers)
