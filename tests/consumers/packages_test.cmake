# A package that is too old is refused in plain words, and with vcpkg the tests follow their feature.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

# Configures the engine with a package of that version, which defines no targets. Sets `errors`.
function(configure_with package version)
  file(WRITE "${work}/${package}/${package}-config.cmake" "")
  file(WRITE "${work}/${package}/${package}-config-version.cmake" "set(PACKAGE_VERSION ${version})")
  execute_process(COMMAND ${configure} -S "${source}" -B "${work}/with_${package}"
    "-D${package}_DIR=${work}/${package}" -DXENGINE_IMPORT=OFF OUTPUT_QUIET ERROR_VARIABLE errors)
  string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
  set(errors "${errors}" PARENT_SCOPE)
endfunction()

configure_with(hwy 0.16.0)
if(NOT errors MATCHES "needs Highway 1.0.3 or later, but .* has 0.16.0")
  message(FATAL_ERROR "An old Highway gave: ${errors}")
endif()
configure_with(meshoptimizer 0.17)
if(NOT errors MATCHES "needs meshoptimizer 0.18 or later, but .* has 0.17")
  message(FATAL_ERROR "An old meshoptimizer gave: ${errors}")
endif()
configure_with(meshoptimizer 1.0)
if(errors MATCHES "or later")
  message(FATAL_ERROR "A new meshoptimizer gave: ${errors}")
endif()

# vcpkg's toolchain file sets VCPKG_MANIFEST_MODE, and the user names the features.
function(expect_tests expected features)
  run(${configure} -S "${source}" -B vcpkg_${expected} -DXENGINE_GRAPHICS=OFF
    -DVCPKG_MANIFEST_MODE=ON -DVCPKG_MANIFEST_FEATURES=${features})
  load_cache("${work}/vcpkg_${expected}" READ_WITH_PREFIX "got_" XENGINE_TESTS XENGINE_BENCHMARKS)
  if(NOT got_XENGINE_TESTS STREQUAL expected OR NOT got_XENGINE_BENCHMARKS STREQUAL expected)
    message(FATAL_ERROR "With the features '${features}', the tests and benchmarks must be ${expected}")
  endif()
endfunction()
expect_tests(OFF "")
expect_tests(ON tests)
pass()
