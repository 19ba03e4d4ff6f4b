#pragma once

// The importer's own tinygltf, in a namespace of its own. Under the usual name the linker would
// mix it with a game's copy, whose structs differ from one version to the next.

#define tinygltf xengine_tinygltf

// It is given bytes, and neither opens files nor decodes images.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE

#include <tiny_gltf.h>
