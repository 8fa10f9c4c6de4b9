if(WIN32)
  feelforce_layer(base EXCEPT platform_posix.cpp converter_posix.cpp browser.cpp no_workers.cpp)
  # The macros of windows.h must not reach other files.
  set_source_files_properties(platform_windows.cpp converter_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
elseif(EMSCRIPTEN)
  feelforce_layer(base EXCEPT platform_windows.cpp converter_windows.cpp workers.cpp)
else()
  feelforce_layer(base EXCEPT platform_windows.cpp converter_windows.cpp browser.cpp no_workers.cpp)
endif()
target_link_libraries(feelforce_base PUBLIC glm::glm fmt::fmt PRIVATE TBB::tbb)
# Version 4 of utfcpp put its target in a namespace.
target_link_libraries(feelforce_base PRIVATE $<BUILD_INTERFACE:$<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>>)
# glibc has iconv built in. Where there is a separate library, its header hides glibc's, and so it must be linked.
find_library(FEELFORCE_ICONV iconv)
if(FEELFORCE_ICONV)
  target_link_libraries(feelforce_base PRIVATE ${FEELFORCE_ICONV})
endif()
