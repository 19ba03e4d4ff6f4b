// A game's own copies of the single-header libraries that the engine has inside it.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON

#include <nlohmann/json.hpp>

#include <stb_truetype.h>
#include <tiny_gltf.h>
