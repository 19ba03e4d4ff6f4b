find_package(Catch2 REQUIRED)
find_package(hwy REQUIRED)

add_library(test_support OBJECT support/allocations.cpp support/main.cpp support/support.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC Catch2::Catch2 xengine::xcore PRIVATE hwy::hwy)
xengine_set_warnings(test_support)

# xengine_add_test(NAME [ENVIRONMENT NAME=VALUE...] COMMAND word...)
function(xengine_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ENVIRONMENT;COMMAND")
  add_test(NAME ${name} COMMAND ${arg_COMMAND} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set(environment XENGINE_VALIDATE=1 ${arg_ENVIRONMENT})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()

# xengine_add_suite(NAME [WITH_ASSETS] SOURCES file... LIBRARIES target...) builds NAME_tests.
# The cases tagged [assets] run as a test of their own, which is skipped if there are none.
function(xengine_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_ASSETS" "" "SOURCES;LIBRARIES")
  xengine_add_program(${name}_tests SOURCES ${arg_SOURCES} LIBRARIES test_support ${arg_LIBRARIES})
  xengine_add_test(${name} COMMAND ${name}_tests "~[assets]")
  if(arg_WITH_ASSETS)
    xengine_add_test(${name}_assets COMMAND ${name}_tests "[assets]")
  endif()
endfunction()

add_subdirectory(xcore)
add_subdirectory(xanim)
add_subdirectory(images)
add_subdirectory(mingl)
add_subdirectory(xgfx)
add_subdirectory(import)
add_subdirectory(examples)

if(XENGINE_BENCHMARKS)
  xengine_add_test(benchmarks COMMAND benchmarks --check)
endif()
