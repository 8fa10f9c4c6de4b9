cmake_minimum_required(VERSION 3.25)
project(feelforce VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A sandbox for debugging steering behaviours and comparing integrators")

option(FEELFORCE_GUI "Build the window. Without it, nothing needs OpenGL, GLFW or Dear ImGui." ON)
option(FEELFORCE_TESTS "Build the tests" OFF)
option(FEELFORCE_BENCH "Build the benchmarks, which need the libraries they compare with" OFF)
option(FEELFORCE_WERROR "Treat warnings as errors" OFF)
option(FEELFORCE_UNITY "Compile several files at a time, which is about three times quicker" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
if(FEELFORCE_TESTS)
  enable_testing()
endif()

include(cmake/targets.cmake)
include(cmake/embed.cmake)
include(third_party/engine.cmake)

# Each layer may include only those that it links, and they all come before it here.
add_subdirectory(src/sim)
add_subdirectory(src/scene)
add_subdirectory(src/trace)
add_subdirectory(src/draw)
if(FEELFORCE_GUI)
  include(third_party/gui.cmake)
  add_subdirectory(src/render)
  add_subdirectory(src/ui)
endif()
add_subdirectory(src/cli)

if(FEELFORCE_TESTS)
  add_subdirectory(tests)
endif()
if(FEELFORCE_BENCH)
  add_subdirectory(bench)
endif()
