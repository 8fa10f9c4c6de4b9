if(EMSCRIPTEN)
  set(unused shell/platform.cpp shell/key_events.cpp panels/file_picker.cpp shell/browser/main.cpp)
else()
  file(GLOB unused RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shell/browser/*.cpp)
endif()
feelforce_layer(ui USES render session ORDER widgets . tools panels shell EXCEPT ${unused})
target_link_libraries(feelforce_ui PRIVATE feelforce_imgui)

# The font is built in, so that the program looks the same on a machine that lacks it.
find_path(FEELFORCE_FONTS NAMES Inter-Regular.otf Inter-Regular.ttf NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/inter /usr/share/fonts/rsms-inter-fonts /usr/local/share/fonts
        /Library/Fonts C:/Windows/Fonts)
feelforce_embed(feelforce_ui font_files
  ${FEELFORCE_FONTS}/Inter-Regular.?tf ${FEELFORCE_FONTS}/Inter-Medium.?tf ${FEELFORCE_FONTS}/Inter-SemiBold.?tf)
