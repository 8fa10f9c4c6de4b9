# Copy this folder anywhere, and with feelforce installed: cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(feelforce_examples LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

# After add_subdirectory(feelforce), the targets are there already.
if(NOT TARGET feelforce::sim)
  find_package(feelforce 0.1 REQUIRED)
endif()

add_executable(example_game game.cpp)
target_link_libraries(example_game PRIVATE feelforce::sim)

add_executable(example_sandbox sandbox.cpp)
target_link_libraries(example_sandbox PRIVATE feelforce::sandbox)

add_executable(example_recorder recorder.cpp)
target_link_libraries(example_recorder PRIVATE feelforce::recorder)
