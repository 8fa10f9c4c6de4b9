# The two libraries that users link. They are shared, and export only what include/ declares, so that a game needs none
# of our dependencies' headers, and its own copy of GLM or Dear ImGui never meets ours.
add_library(feelforce_api OBJECT custom_force.cpp)
feelforce_settings(feelforce_api)
target_include_directories(feelforce_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(feelforce_api PUBLIC feelforce_script)

function(feelforce_public_library name source layer)
  set(target feelforce_public_${name})
  add_library(${target} SHARED ${source})
  add_library(feelforce::${name} ALIAS ${target})
  feelforce_settings(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE feelforce_api ${layer})
  target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
  # The headers ask less of their users than the sources do.
  set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17 UNITY_BUILD OFF
    OUTPUT_NAME feelforce-${name} EXPORT_NAME ${name} DEFINE_SYMBOL FEELFORCE_EXPORTS
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

feelforce_public_library(sim world.cpp feelforce_run)
feelforce_public_library(sandbox sandbox.cpp feelforce_cli)
