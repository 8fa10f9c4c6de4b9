# Fails if a file in the folder `layer` includes one from a sibling folder that is not in the list `visible`.
# The files in the list `except` are not part of this build.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE files ${layer}/*.cpp ${layer}/*.hpp)
foreach(name IN LISTS except)
  list(REMOVE_ITEM files ${layer}/${name})
endforeach()
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"[a-z]+/")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" folder "${include}")
    if(IS_DIRECTORY ${layer}/../${folder} AND NOT folder IN_LIST visible)
      message(SEND_ERROR "${file} includes from ${folder}/, which its layer does not use")
    endif()
  endforeach()
endforeach()
