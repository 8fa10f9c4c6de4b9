# `cmake --install` and `cpack`. scripts/check-install tries both from outside the checkout.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS feelforce)
install(TARGETS feelforce_public_sim feelforce_public_sandbox feelforce_public_recorder EXPORT feelforce
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/feelforce TYPE INCLUDE)

# The libraries hide their dependencies, so the exported targets are all the configuration there is.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/feelforce)
install(EXPORT feelforce NAMESPACE feelforce:: FILE feelforce-targets.cmake DESTINATION ${package_folder})
file(CONFIGURE OUTPUT feelforce-config.cmake CONTENT "include(\${CMAKE_CURRENT_LIST_DIR}/feelforce-targets.cmake)\n" @ONLY)
# What is written against one release works with every later one.
write_basic_package_version_file(feelforce-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/feelforce-config.cmake ${PROJECT_BINARY_DIR}/feelforce-config-version.cmake
        DESTINATION ${package_folder})

install(DIRECTORY docs examples recorders scenes TYPE DOC PATTERN __pycache__ EXCLUDE PATTERN recorders/CMakeLists.txt EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)
if(FEELFORCE_GUI)
  install(FILES packaging/feelforce.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES packaging/feelforce.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The feelforce maintainers <maintainers@feelforce.invalid>" CACHE STRING "Who made the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Shows each force on a game's agent, what it asked for and what it got. Opens
its own scenes and other games' traces, and can be linked as a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(FEELFORCE_GUI)
  # GLFW opens libGL as it runs, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-inter)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xvfb, xauth")
endif()
include(CPack)
