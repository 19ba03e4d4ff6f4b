// The analyser is to look at our code, not tinygltf's.
#ifndef __clang_analyzer__
#define TINYGLTF_IMPLEMENTATION

// Packages disagree on where tinygltf looks for this.
#define TINYGLTF_NO_INCLUDE_JSON
#include <nlohmann/json.hpp>

// Its writers use this even with TINYGLTF_NO_FS.
#include <fstream>
#endif

#include "gltf/tinygltf.hpp"
