find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium>=1.0.18)

xengine_add_library(xnet
  src/checks.cpp)
target_link_libraries(xengine_xnet PUBLIC xengine::xcore PRIVATE PkgConfig::enet PkgConfig::sodium)
