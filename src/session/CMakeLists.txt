feelforce_layer(session USES draw)
target_link_libraries(feelforce_session PRIVATE Boost::headers)
# Beast is slow to compile, so the one file that uses it stands alone.
set_source_files_properties(files/share_link.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
