#include <xcore/containers/index_deque.hpp>
#include <xcore/files/files.hpp>

#include "gltf/gltf.hpp"
#include "gltf/gltf_document.hpp"

#include <algorithm>

namespace xgfx::importing::gltf {
namespace {

using FileBytes = std::vector<unsigned char>;
using FileQueue = xcore::IndexDeque<FileBytes>;

FileQueue load_buffers(const GltfDocument& document, ImportJob& job) {
    std::vector<xcore::ByteView> views;
    for (const auto& [uri, length] : document.external_buffers) {
        const auto path = job.files().find(uri);
        if (!path) {
            xcore::fail(xcore::ErrorCode::not_found, job.missing_file_message("buffer", uri));
        }
        const xcore::ByteView bytes = job.open(*path);
        if (bytes.size() < length) {
            xcore::reject("the buffer '", uri, "' is truncated: it has ", bytes.size(), " of its ",
                          length, " bytes");
        }
        views.push_back(bytes.first(length));
    }
    // tinygltf makes a copy for each buffer, though all may be one file.
    job.budget().spend(document.buffer_bytes, "buffers");
    FileQueue buffers;
    for (const xcore::ByteView view : views) {
        const auto* first = reinterpret_cast<const unsigned char*>(view.data());
        buffers.push_back(FileBytes(first, first + view.size()));
    }
    return buffers;
}

// tinygltf garbles paths, so it never sees the disk. It asks for the buffers in order and gets
// them from a queue. Then it asks for the images, finds none, and leaves their URIs to us.
template <typename Callbacks>
Callbacks serve_from(FileQueue& queue) {
    Callbacks callbacks{};
    callbacks.user_data = &queue;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.FileExists = [](const std::string&, void* files) {
        return !static_cast<FileQueue*>(files)->empty();
    };
    callbacks.ReadWholeFile = [](FileBytes* bytes, std::string*, const std::string&, void* files) {
        *bytes = static_cast<FileQueue*>(files)->pop_front();
        return true;
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const FileBytes&, void*) {
        return false;
    };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {  // Since tinygltf 2.8.
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&,
                                          void* files) {
            const FileQueue& waiting = *static_cast<FileQueue*>(files);
            *size = waiting[waiting.begin_index()].size();
            return true;
        };
    }
    return callbacks;
}

// The bytes of a buffer view come unchecked, so they are not touched here.
bool keep_image_bytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                      std::string* /*warning*/, int /*width*/, int /*height*/,
                      const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

std::string as_one_line(std::string message) {
    constexpr std::size_t longest = 300;
    message.resize(std::min(message.find_last_not_of(".\n ") + 1, longest));
    std::ranges::replace(message, '\n', ' ');
    return message.empty() ? "it is not valid glTF" : message;
}

}  // namespace

tinygltf::Model parse(ImportJob& job) {
    const GltfDocument document = inspect_gltf(job.bytes());
    FileQueue buffers = load_buffers(document, job);
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(serve_from<tinygltf::FsCallbacks>(buffers));
    parser.SetImageLoader(keep_image_bytes, nullptr);

    tinygltf::Model file;
    std::string error;
    std::string warnings;
    const std::string_view text = xcore::text_of(job.bytes());
    const auto size = static_cast<unsigned>(text.size());
    const bool parsed =
        document.binary
            ? parser.LoadBinaryFromMemory(&file, &error, &warnings,
                                          reinterpret_cast<const unsigned char*>(text.data()), size)
            : parser.LoadASCIIFromString(&file, &error, &warnings, text.data(), size, "");
    if (!parsed) {
        xcore::reject(as_one_line(error));
    }
    return file;
}

}  // namespace xgfx::importing::gltf
