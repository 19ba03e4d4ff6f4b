# Defines Recast::Recast and Recast::Detour. Version 1.6 has a CMake package, which is tried first,
# and 1.5.1 has none.
if(NOT TARGET RecastNavigation::Recast)
  find_package(RecastNavigation CONFIG QUIET)
endif()

include(FindPackageHandleStandardArgs)
if(TARGET RecastNavigation::Recast AND TARGET RecastNavigation::Detour)
  set(Recast_FOUND TRUE)
  set(Recast_LINKS RecastNavigation::Recast)
  set(Detour_LINKS RecastNavigation::Detour)
  set(Recast_INCLUDES "")
else()
  find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
  find_library(Recast_LIBRARY Recast)
  find_library(Recast_DETOUR_LIBRARY Detour)
  find_package_handle_standard_args(Recast
    REQUIRED_VARS Recast_LIBRARY Recast_DETOUR_LIBRARY Recast_INCLUDE_DIR)
  set(Recast_LINKS "${Recast_LIBRARY}")
  set(Detour_LINKS "${Recast_DETOUR_LIBRARY}")
  set(Recast_INCLUDES "${Recast_INCLUDE_DIR}")
endif()

foreach(part Recast Detour)
  if(Recast_FOUND AND NOT TARGET Recast::${part})
    add_library(Recast::${part} INTERFACE IMPORTED)
    set_target_properties(Recast::${part} PROPERTIES
      INTERFACE_LINK_LIBRARIES "${${part}_LINKS}" INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDES}")
  endif()
endforeach()
