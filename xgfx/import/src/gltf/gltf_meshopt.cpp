// Buffer views of EXT_meshopt_compression and KHR_meshopt_compression. meshoptimizer checks the
// data that it decodes, but it only asserts its other arguments, so those are checked here.

#include "gltf/gltf_file.hpp"

#include <meshoptimizer.h>

namespace xgfx::importing::gltf {
namespace {

constexpr int newest_index_codec = 1;
constexpr int newest_vertex_codec = MESHOPTIMIZER_VERSION >= 230 ? 1 : 0;

[[noreturn]] void refuse_newer_meshopt(const std::string& feature) {
    xcore::fail(xcore::ErrorCode::unsupported, "it uses ", feature,
                " of KHR_meshopt_compression, which the installed meshoptimizer cannot decode; "
                "export it with EXT_meshopt_compression, as `gltfpack -cc` does");
}

void require_stride(bool suits, std::size_t stride, std::string_view user) {
    if (!suits) {
        xcore::reject("its stride of ", stride, " bytes does not suit ", user);
    }
}

void undo_filter(std::string_view filter, xcore::Bytes& bytes, std::size_t stride) {
    const std::size_t count = bytes.size() / stride;
    if (filter == "OCTAHEDRAL") {
        require_stride(stride <= 8, stride, filter);
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        require_stride(stride == 8, stride, filter);
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter == "COLOR") {
#if MESHOPTIMIZER_VERSION >= 250
        require_stride(stride <= 8, stride, filter);
        meshopt_decodeFilterColor(bytes.data(), count, stride);
#else
        refuse_newer_meshopt("the COLOR filter");
#endif
    } else if (filter != "NONE") {
        xcore::reject("its meshopt filter '", filter, "' is unknown");
    }
}

}  // namespace

const Json& meshopt_extension(const Json& object) {
    const Json& ratified = extension(object, "KHR_meshopt_compression");
    return ratified.is_null() ? extension(object, "EXT_meshopt_compression") : ratified;
}

xcore::Bytes decode_meshopt(const Json& stated, xcore::ByteView data, Budget& budget) {
    const std::string_view mode = text_or(stated, "mode");
    const std::size_t count = whole(stated, "count");
    const std::size_t stride = whole(stated, "byteStride");
    const bool has_vertices = mode == "ATTRIBUTES";
    if (!has_vertices && mode != "TRIANGLES" && mode != "INDICES") {
        xcore::reject("its meshopt mode '", mode, "' is unknown");
    }
    require_stride(
        has_vertices ? stride > 0 && stride % 4 == 0 && stride <= 256 : stride == 2 || stride == 4,
        stride, mode);
    if (count == 0 || data.empty()) {
        xcore::reject("its meshopt data is empty");
    }
    if (mode == "TRIANGLES" && count % 3 != 0) {
        xcore::reject("its ", count, " corners do not make whole triangles");
    }

    // The first byte has the codec in its high half, and the codec's version in its low half.
    const auto* source = reinterpret_cast<const unsigned char*>(data.data());
    const int codec = source[0] / 16;
    const int version = source[0] % 16;
    if (has_vertices ? codec == 0xA && version > newest_vertex_codec
                     : (codec == 0xD || codec == 0xE) && version > newest_index_codec) {
        refuse_newer_meshopt(xcore::concat("codec version ", version));
    }

    check_element_count(count);
    budget.spend(static_cast<double>(count) * static_cast<double>(stride), "compressed buffers");
    xcore::Bytes bytes(count * stride);
    void* target = bytes.data();
    int failure = 0;
    if (has_vertices) {
        failure = meshopt_decodeVertexBuffer(target, count, stride, source, data.size());
    } else if (mode == "TRIANGLES") {
        failure = meshopt_decodeIndexBuffer(target, count, stride, source, data.size());
    } else {
        failure = meshopt_decodeIndexSequence(target, count, stride, source, data.size());
    }
    if (failure != 0) {
        xcore::reject("its meshopt data is truncated or damaged");
    }
    if (has_vertices) {
        undo_filter(text_or(stated, "filter", "NONE"), bytes, stride);
    }
    return bytes;
}

}  // namespace xgfx::importing::gltf
