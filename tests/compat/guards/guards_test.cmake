# Tries the two guards on a small made-up library. SCRATCH is a folder that this may empty.

cmake_minimum_required(VERSION 3.21)
set(header "${SCRATCH}/toy/include/toy/top.hpp")
set(program "${SCRATCH}/tests/compat/frozen/toy/top.cpp")

set(header_text [[
namespace toy {
namespace detail {
struct Hidden;
}
enum class Spin { left, right };
class Top {
public:
    /// Calls unused().
    void spin(Spin way = Spin::left) { if (ready()) { start({1, 2}); } }
    // MEMBERS

private:
    void start();
};
// OTHERS
}
]])

function(start_afresh)
  file(REMOVE_RECURSE "${SCRATCH}")
  file(WRITE "${header}" "${header_text}")
  file(WRITE "${program}" [[
#include <toy/top.hpp>
toy::Top top;
int wobble = top.spin(toy::Spin::left) + top.spin(toy::Spin::right);  // top.wobble
]])
  file(SHA256 "${program}" sum)
  file(WRITE "${SCRATCH}/tests/compat/SHA256SUMS" "${sum}  frozen/toy/top.cpp\n")
endfunction()

# The guard fails with `complaint`, or with an empty one passes.
function(expect guard complaint)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${SCRATCH}" -P "${CMAKE_CURRENT_LIST_DIR}/${guard}.cmake"
    RESULT_VARIABLE failed ERROR_VARIABLE errors)
  if(complaint STREQUAL "" AND failed)
    message(SEND_ERROR "${guard} should have passed: ${errors}")
  elseif(NOT complaint STREQUAL "" AND NOT (failed AND errors MATCHES "${complaint}"))
    message(SEND_ERROR "${guard} should have said '${complaint}': ${errors}")
  endif()
  start_afresh()
endfunction()

function(expect_missed name old new)
  string(REPLACE "${old}" "${new}" text "${header_text}")
  file(WRITE "${header}" "${text}")
  expect(complete "uses ${name} ")
endfunction()

start_afresh()
expect(unedited "")
file(APPEND "${program}" " ")
expect(unedited "top.cpp has been edited")
file(REMOVE "${program}")
expect(unedited "top.cpp has been removed")
file(WRITE "${SCRATCH}/tests/compat/frozen/toy/more.cpp" "")
expect(unedited "more.cpp has no sum")

expect(complete "")
file(WRITE "${SCRATCH}/toy/include/toy/more.hpp" "")
expect(complete "includes <toy/more.hpp>")
expect_missed(Spin::wobble "right }" "right, wobble }")
expect_missed(wobble "// MEMBERS" "[[nodiscard]] std::optional<int> wobble() const;")
expect_missed(wobble "// MEMBERS" "glm::vec3 wobble{0.0F};")
expect_missed(wobble "// MEMBERS" "float wobble = glm::radians(1.0F);")
expect_missed(wobble "// OTHERS" "inline constexpr int wobble = 4;")
expect_missed(wobble "// OTHERS" "template <typename T>\nvoid wobble(T top) {\n}")
expect_missed(Wobble "// OTHERS" "struct Wobble : Top {};")
expect_missed(Wobble "// OTHERS" "using Wobble = Handle<struct WobbleTag>;")
