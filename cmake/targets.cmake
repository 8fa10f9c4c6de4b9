# How the project's own targets are compiled.

function(feelforce_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD ${FEELFORCE_UNITY} UNITY_BUILD_BATCH_SIZE ${FEELFORCE_UNITY_BATCH})
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  get_target_property(type ${target} TYPE)
  if(WIN32 AND type STREQUAL EXECUTABLE)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/feelforce.rc)
    # As much stack as on Linux, which the limits on nesting in scenes and scripts assume.
    target_link_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/MANIFEST:NO;/STACK:8388608,LINKER:--stack=8388608>")
  endif()
  if(MINGW)
    # GCC keeps AVX's vectors on a stack that Windows does not align for them (bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj /W4 /utf-8 /fp:precise)
    return()
  endif()
  # A fused multiply-add rounds differently, and a run must give the same bits on every processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor -Woverloaded-virtual -Wold-style-cast
    -Wno-missing-field-initializers $<$<BOOL:${FEELFORCE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 warns falsely about joined strings (bug 105329), and takes a unity build's files for headers.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-subobject-linkage)
  endif()
endfunction()

# Makes the library feelforce_NAME from every source file in and below the current folder.
#   feelforce_layer(NAME [USES layer...] [ORDER folder...] [EXCEPT file...])
# A test checks that the files include no layer but those it USES, directly or through them. With ORDER, it
# also checks that each of the layer's folders includes only those before it; "." is the layer's own folder.
function(feelforce_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;ORDER;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources "" ${layer_EXCEPT})
  add_library(feelforce_${name} STATIC ${sources})
  feelforce_settings(feelforce_${name})
  target_include_directories(feelforce_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  if(NOT MSVC AND NOT name MATCHES "^(sim|gameplay)$")
    # Only the engine gains from -O3, and it takes longer to compile.
    target_compile_options(feelforce_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
  endif()

  set(visible ${name})
  foreach(used IN LISTS layer_USES)
    target_link_libraries(feelforce_${name} PUBLIC feelforce_${used})
    get_target_property(inherited feelforce_${used} FEELFORCE_VISIBLE_LAYERS)
    list(APPEND visible ${inherited})
  endforeach()
  set_target_properties(feelforce_${name} PROPERTIES FEELFORCE_VISIBLE_LAYERS "${visible}")
  if(FEELFORCE_TESTS)
    add_test(NAME "${name}/ includes only what comes before it"
             COMMAND ${CMAKE_COMMAND} "-Dlayer=${CMAKE_CURRENT_SOURCE_DIR}" "-Dvisible=${visible}"
                     "-Dorder=${layer_ORDER}" "-Dexcept=${layer_EXCEPT}"
                     -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  endif()
endfunction()
