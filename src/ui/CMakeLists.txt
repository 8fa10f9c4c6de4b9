feelforce_layer(ui USES render)
target_link_libraries(feelforce_ui PRIVATE feelforce_imgui)
