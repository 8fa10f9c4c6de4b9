feelforce_layer(trace USES scene ORDER store read write . link)
target_link_libraries(feelforce_trace PRIVATE Boost::headers Threads::Threads)
# Asio and Beast are slow to compile, so the one file that uses them stands alone.
set_source_files_properties(link/link_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(feelforce_trace PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32 mswsock>)
