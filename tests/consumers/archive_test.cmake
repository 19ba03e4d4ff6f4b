# A game builds against the unpacked archive.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

run("${CMAKE_CPACK_COMMAND}" --config "${build}/CPackConfig.cmake" -G TGZ -B packed)
file(GLOB archive "${work}/packed/xengine-${version}-*.tar.gz")
file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}/unpacked")
file(GLOB prefix "${work}/unpacked/*")

build_and_run_game("-Dxengine_ROOT=${prefix}")
expect_found_in("${prefix}")
pass()
