feelforce_layer(trace USES scene ORDER store read write . link)
target_link_libraries(feelforce_trace PRIVATE Boost::headers Threads::Threads)
