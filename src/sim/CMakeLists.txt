feelforce_layer(sim)
target_link_libraries(feelforce_sim PUBLIC glm::glm fmt::fmt PRIVATE TBB::tbb hwy::hwy nanoflann::nanoflann)
# Highway compiles these files once for each instruction set, by including them again.
set_source_files_properties(neighbours/flock_kernel.cpp vector_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
