find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium>=1.0.18)

xengine_add_library(xnet
  src/address.cpp
  src/checks.cpp
  src/cipher.cpp
  src/connection.cpp
  src/datagram_filter.cpp
  src/delay_line.cpp
  src/discovery.cpp
  src/endpoint.cpp
  src/handshake.cpp
  src/local_link.cpp
  src/messages.cpp
  src/pipe.cpp
  src/session.cpp
  src/udp_transport.cpp)
target_link_libraries(xengine_xnet PUBLIC xengine::xcore PRIVATE PkgConfig::enet PkgConfig::sodium)
if(WIN32)
  target_compile_definitions(xengine_xnet PRIVATE NOMINMAX)
  target_link_libraries(xengine_xnet PRIVATE ws2_32 winmm)
endif()
