feelforce_layer(experiments USES diagnostics)
target_link_libraries(feelforce_experiments PRIVATE PkgConfig::nlopt Eigen3::Eigen)
