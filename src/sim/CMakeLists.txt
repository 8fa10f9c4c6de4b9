feelforce_layer(sim USES base ORDER model integrators neighbours navigation forces contacts step)
target_link_libraries(feelforce_sim PRIVATE PkgConfig::ccd hwy::hwy nanoflann::nanoflann Eigen3::Eigen
  recast::Recast recast::Detour)
# Highway compiles these files once for each instruction set, by including them again.
set_source_files_properties(neighbours/flock_kernel.cpp neighbours/orca_kernel.cpp integrators/vector_loops.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Eigen's headers are slow to compile, and this file seldom changes.
set_source_files_properties(integrators/linear_solvers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
