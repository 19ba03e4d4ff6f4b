# Installs the libraries that were built, and the package that `find_package(xengine)` loads.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/xengine")

# Each has an export of its own, so that a game loads only those that it asks for.
set(installed_components)
foreach(component xcore xanim xgame xworld xoal mingl xgfx import xworld_view physics xworld_physics
    navigation xworld_navigation xnet xworld_network xscript xscript_view imgui editor)
  if(TARGET xengine_${component})
    list(APPEND installed_components ${component})
    install(TARGETS xengine_${component} EXPORT xengine-${component}
      INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT xengine-${component} NAMESPACE xengine:: DESTINATION "${package_folder}"
      FILE ${component}-targets.cmake)
    get_target_property(folder xengine_${component} SOURCE_DIR)
    install(DIRECTORY "${folder}/include/" TYPE INCLUDE)
  endif()
endforeach()

set(links_egl FALSE)
if(TARGET xengine_mingl)
  get_target_property(mingl_links xengine_mingl LINK_LIBRARIES)
  if(OpenGL::EGL IN_LIST mingl_links)
    set(links_egl TRUE)
  endif()
endif()

file(RELATIVE_PATH program_folder "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/xengine" "${CMAKE_INSTALL_FULL_BINDIR}")
install(FILES tools/cook/XengineCook.cmake DESTINATION "${package_folder}")
if(TARGET xengine_navigation)
  install(FILES cmake/FindRecast.cmake DESTINATION "${package_folder}")
endif()
configure_file(cmake/xengine-config.cmake.in package/xengine-config.cmake @ONLY)
# The API only grows, so a later version serves a game written for an earlier one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/xengine-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")

install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/xengine" RENAME copyright)
if(TARGET xengine_import)
  install(DIRECTORY starter DESTINATION "${CMAKE_INSTALL_DATADIR}/xengine" PATTERN build EXCLUDE)
endif()
