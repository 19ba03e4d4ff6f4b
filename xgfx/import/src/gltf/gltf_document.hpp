#pragma once

#include "import_job.hpp"

namespace xgfx::importing {

/// What must be known of a glTF file before tinygltf may have it.
struct GltfDocument {
    struct ExternalBuffer {
        std::string uri;
        std::size_t length;
    };

    bool binary = false;
    std::vector<ExternalBuffer> external_buffers;  ///< In the file's order.
    double buffer_bytes = 0.0;                     ///< That all of its buffers claim.
};

/// tinygltf reads past a lying chunk, recurses without limit, skips values of the wrong type and
/// cannot say which extension it lacks. This throws for all of those.
[[nodiscard]] GltfDocument inspect_gltf(xcore::ByteView file);

}  // namespace xgfx::importing
