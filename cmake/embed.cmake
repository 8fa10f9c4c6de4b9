# Builds files into the program, so that it works from any folder.
#   feelforce_embed(TARGET FUNCTION PATTERN...)
# defines `std::map<std::string_view, std::string_view> feelforce::FUNCTION()`: each file's bytes by its name.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(feelforce_embed target function)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMAND ${CMAKE_COMMAND} "-Dfiles=${files}" -Dfunction=${function} "-Doutput=${output}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}" VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
      COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-Wno-overlength-strings>)
  endfunction()
  return()
endif()

set(entries "")
# MSVC limits the length of one literal, so a file is written as rows that the compiler joins.
string(REPEAT "...." 1000 row)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME)
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(REGEX REPLACE "${row}" "\\0\"\n\"" bytes "${bytes}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${output} "#include <map>\n#include <string_view>\nnamespace feelforce {\n"
  "std::map<std::string_view, std::string_view> ${function}() {\n  return {\n${entries}  };\n}\n}\n")
