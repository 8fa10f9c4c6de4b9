# The C++ recorder is among the installed headers.
add_library(feelforce_public_recorder INTERFACE)
add_library(feelforce::recorder ALIAS feelforce_public_recorder)
target_include_directories(feelforce_public_recorder INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(feelforce_public_recorder INTERFACE cxx_std_17)
set_target_properties(feelforce_public_recorder PROPERTIES EXPORT_NAME recorder)
