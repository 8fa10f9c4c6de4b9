find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
include(doctest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
feelforce_settings(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC feelforce_scene doctest::doctest rapidcheck)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  FEELFORCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FEELFORCE_PROGRAM="$<TARGET_FILE:feelforce>")
# The time goes in the engine, and unoptimised tests build several times quicker.
target_compile_options(test_support PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Builds NAME/*.cpp as NAME_tests, and makes each of its cases a test.
function(feelforce_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  feelforce_settings(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  doctest_discover_tests(${name}_tests TEST_PREFIX "${name}/ " PROPERTIES TIMEOUT 600)
endfunction()

feelforce_tests(sim hwy::hwy)
feelforce_tests(scene)
feelforce_tests(contacts)
feelforce_tests(steering)
feelforce_tests(cli)
