find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal>=1.19.1)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile>=1.1.0)

xengine_add_library(xoal
  src/mixer.cpp
  src/mixing/buses.cpp
  src/mixing/headroom.cpp
  src/mixing/mix.cpp
  src/mixing/reverb_zones.cpp
  src/mixing/voice_reader.cpp
  src/mixing/voice_state.cpp
  src/openal/device.cpp
  src/openal/efx.cpp
  src/openal/source.cpp
  src/output/device_output.cpp
  src/output/headless_output.cpp
  src/sounds/container.cpp
  src/sounds/decoder.cpp
  src/sounds/downmix.cpp
  src/sounds/sound.cpp
  src/sounds/sound_files.cpp
  src/sounds/wav_writer.cpp)
target_link_libraries(xengine_xoal
  PUBLIC xengine::xcore
  PRIVATE PkgConfig::openal PkgConfig::sndfile Threads::Threads)
target_compile_definitions(xengine_xoal PRIVATE AL_ALEXT_PROTOTYPES)
