# Uses the installed package one component at a time.
cmake_minimum_required(VERSION 3.21)
project(parts LANGUAGES CXX)

# Imported targets belong to a folder, so each component is found in a scope of its own.
separate_arguments(COMPONENTS)
foreach(component IN LISTS COMPONENTS)
  add_subdirectory(one ${component})
endforeach()

if(MISSING)
  find_package(xengine REQUIRED COMPONENTS xgame OPTIONAL_COMPONENTS ${MISSING})
  if(NOT xengine_xgame_FOUND OR xengine_${MISSING}_FOUND OR TARGET xengine::${MISSING})
    message(FATAL_ERROR "An optional component is reported wrongly")
  endif()
  find_package(xengine QUIET COMPONENTS xgame ${MISSING})
  if(xengine_FOUND OR NOT xengine_NOT_FOUND_MESSAGE MATCHES "xengine::${MISSING}: ${REASON}")
    message(FATAL_ERROR "A missing component gave: ${xengine_NOT_FOUND_MESSAGE}")
  endif()
endif()

if(HEADERS)
  add_subdirectory(headers)
endif()
