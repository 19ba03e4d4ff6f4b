#pragma once

#include "gltf/gltf_json.hpp"
#include "import_job.hpp"

namespace xgfx::importing::gltf {

/// The two parts of a file. Only a .glb file has the second.
struct Document {
    Json root;
    xcore::ByteView binary;
};

/// Parses the job's file. It throws unless that is glTF 2 and all extensions that it requires can
/// be honoured, and it warns of the others that are not read.
[[nodiscard]] Document parse_document(ImportJob& job);

/// A glTF file with the bytes that it refers to. Those last as long as this does.
class File {
public:
    /// Opens the buffers, so that the job's budget allows for them.
    explicit File(ImportJob& job);

    [[nodiscard]] ImportJob& job() const { return *job_; }
    [[nodiscard]] const Json& root() const { return document_.root; }
    /// Gives an item of one of the root's lists, or throws an error that calls it a `kind`.
    [[nodiscard]] const Json& item(const char* list_name, int index, const char* kind) const {
        return element(list(root(), list_name), index, kind);
    }

    /// Gives the bytes of a buffer view, decompressed if need be.
    [[nodiscard]] xcore::ByteView view(int index);
    /// Gives the bytes in a URI that starts with "data:".
    [[nodiscard]] xcore::ByteView embedded(std::string_view uri);

private:
    [[nodiscard]] xcore::ByteView buffer(int index);
    [[nodiscard]] xcore::ByteView slice(const Json& range);

    ImportJob* job_;
    Document document_;
    std::map<int, xcore::ByteView> buffers_;
    std::map<int, xcore::Bytes> decompressed_views_;
    std::map<const char*, xcore::Bytes> embedded_;
};

/// Gives what EXT_meshopt_compression or KHR_meshopt_compression says of a buffer or a view.
[[nodiscard]] const Json& meshopt_extension(const Json& object);
/// Throws `unsupported` if the installed meshoptimizer is too old for the data.
[[nodiscard]] xcore::Bytes decode_meshopt(const Json& stated, xcore::ByteView data, Budget& budget);

}  // namespace xgfx::importing::gltf
