find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip>=1.7)

target_sources(xengine_xcore PRIVATE
  archive.cpp
  archive_mount.cpp
  archive_writer.cpp
  folder_mount.cpp
  mounts.cpp
  normal_path.cpp
  part_mount.cpp)
target_link_libraries(xengine_xcore PRIVATE PkgConfig::libzip)
