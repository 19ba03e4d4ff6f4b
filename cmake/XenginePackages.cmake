# `cpack` packs what `cmake --install` installs: as an archive, and on Debian and Ubuntu as a .deb.

set(CPACK_PACKAGE_CONTACT "The xengine authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_VENDOR "The xengine authors")
set(CPACK_PACKAGE_DESCRIPTION "Static C++20 libraries, their headers and a CMake package.")
set(CPACK_PACKAGE_FILE_NAME "xengine-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "/build/")

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()

find_program(XENGINE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(XENGINE_DPKG_SHLIBDEPS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_PACKAGE_NAME libxengine-dev)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

# Static libraries record no dependencies, so these are what a game needs to link them. Those of
# the tools are worked out.
set(depends libglm-dev libhwy-dev libzip-dev pkg-config)
if(TARGET xengine_navigation)
  list(APPEND depends librecast-dev)
endif()
if(TARGET xengine_xoal)
  list(APPEND depends libopenal-dev libsndfile1-dev pkg-config)
endif()
if(TARGET xengine_mingl)
  list(APPEND depends libgl-dev libegl-dev libopengl-dev libglew-dev libglfw3-dev libmeshoptimizer-dev
    libopenexr-dev libwebp-dev pkg-config libfreetype-dev libharfbuzz-dev libfribidi-dev libunibreak-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgl1-mesa-dri)
endif()
if(TARGET xengine_import)
  list(APPEND depends libassimp-dev libpugixml-dev libutf8proc-dev pkg-config zlib1g-dev)
endif()
list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
if(TARGET viewer OR TARGET xengine_cook)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()

include(CPack)
