# Fails unless the files in tests/compat/frozen are those in SHA256SUMS, with those sums.
# ROOT is the top of the repository.

cmake_minimum_required(VERSION 3.21)
set(compat "${ROOT}/tests/compat")

file(GLOB_RECURSE unlisted RELATIVE "${compat}" "${compat}/frozen/*")
file(STRINGS "${compat}/SHA256SUMS" lines)
foreach(line IN LISTS lines)
  if(NOT line MATCHES "^([0-9a-f]+) [ *](.+)$")
    message(FATAL_ERROR "SHA256SUMS has a line that is not a sum and a file: ${line}")
  endif()
  set(recorded_sum "${CMAKE_MATCH_1}")
  set(name "${CMAKE_MATCH_2}")
  list(REMOVE_ITEM unlisted "${name}")
  if(NOT EXISTS "${compat}/${name}")
    message(SEND_ERROR "${name} has been removed. Bring it back.")
    continue()
  endif()
  file(SHA256 "${compat}/${name}" sum)
  if(NOT sum STREQUAL recorded_sum)
    message(SEND_ERROR "${name} has been edited. Undo that, and put new cases in a new file.")
  endif()
endforeach()

foreach(name IN LISTS unlisted)
  message(SEND_ERROR "${name} has no sum. In tests/compat, run\n  sha256sum ${name} >> SHA256SUMS")
endforeach()
