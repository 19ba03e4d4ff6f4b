#include "gltf/gltf_file.hpp"

namespace xgfx::importing::gltf {
namespace {

// RFC 4648, in both of its alphabets. Blanks and padding are skipped.
xcore::Bytes decode_base64(std::string_view text) {
    static constexpr std::int8_t invalid = -1;
    static constexpr std::int8_t skipped = -2;
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::int8_t, 256> table{};
        table.fill(invalid);
        for (std::size_t digit = 0; digit < alphabet.size(); ++digit) {
            table[alphabet[digit]] = static_cast<std::int8_t>(digit);
        }
        table['-'] = table['+'];
        table['_'] = table['/'];
        table['='] = table[' '] = table['\t'] = table['\r'] = table['\n'] = skipped;
        return table;
    }();

    xcore::Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    for (const char letter : text) {
        const std::int8_t digit = digits[static_cast<unsigned char>(letter)];
        if (digit == invalid) {
            xcore::reject("its data URI has a character that is not base64");
        }
        if (digit != skipped) {
            bits = bits << 6U | static_cast<std::uint8_t>(digit);
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> bit_count & 0xFFU));
        }
    }
    return bytes;
}

}  // namespace

File::File(ImportJob& job) : job_(&job), document_(parse_document(job)) {
    double claimed = 0.0;
    for (int index = 0; const Json& stated : list(root(), "buffers")) {
        // A fallback repeats what is compressed, and is seldom shipped.
        if (!flag_or(meshopt_extension(stated), "fallback", false)) {
            claimed += whole(stated, "byteLength");
            if (!text_or(stated, "uri").empty()) {
                static_cast<void>(buffer(index));
            }
        }
        ++index;
    }
    job.budget().spend(claimed, "buffers");
}

xcore::ByteView File::view(int index) {
    const Json& stated = item("bufferViews", index, "buffer view");
    return xcore::with_context(xcore::concat("buffer view ", index), [&]() -> xcore::ByteView {
        const Json& packed = meshopt_extension(stated);
        if (packed.is_null()) {
            return slice(stated);
        }
        try {
            if (!decompressed_views_.contains(index)) {
                decompressed_views_[index] = decode_meshopt(packed, slice(packed), job_->budget());
            }
            return decompressed_views_[index];
        } catch (const xcore::Error& error) {
            const Json& fallback = item("buffers", whole(stated, "buffer"), "buffer");
            if (error.code() != xcore::ErrorCode::unsupported ||
                !job_->files().find(text_or(fallback, "uri"))) {
                throw;
            }
            return slice(stated);
        }
    });
}

xcore::ByteView File::embedded(std::string_view uri) {
    constexpr std::string_view mark = ";base64,";
    const std::size_t start = uri.find(mark);
    if (start == std::string_view::npos) {
        xcore::fail(xcore::ErrorCode::unsupported, "its data URI is not in base64");
    }
    if (!embedded_.contains(uri.data())) {
        embedded_[uri.data()] = decode_base64(uri.substr(start + mark.size()));
    }
    return embedded_[uri.data()];
}

xcore::ByteView File::buffer(int index) {
    if (const auto known = buffers_.find(index); known != buffers_.end()) {
        return known->second;
    }
    const Json& stated = item("buffers", index, "buffer");
    const std::string_view uri = text_or(stated, "uri");
    std::string name = xcore::concat("buffer ", index);
    xcore::ByteView bytes = document_.binary;
    if (uri.starts_with("data:")) {
        bytes = xcore::with_context(name, [&] { return embedded(uri); });
    } else if (!uri.empty()) {
        const auto path = job_->files().find(uri);
        if (!path) {
            xcore::fail(xcore::ErrorCode::not_found, job_->missing_file_message("buffer", uri));
        }
        name = xcore::concat("the buffer '", uri, "'");
        bytes = job_->open(*path);
    } else if (bytes.empty() || flag_or(meshopt_extension(stated), "fallback", false)) {
        xcore::reject(name, " has neither a URI nor a binary chunk");
    }
    const std::size_t length = whole(stated, "byteLength");
    if (bytes.size() < length) {
        xcore::reject(name, " is truncated: it has ", bytes.size(), " of its ", length, " bytes");
    }
    return buffers_[index] = bytes.first(length);
}

xcore::ByteView File::slice(const Json& range) {
    const xcore::ByteView bytes = buffer(whole(range, "buffer"));
    const std::size_t offset = whole_or(range, "byteOffset", 0);
    const std::size_t length = whole(range, "byteLength");
    if (offset + length > bytes.size()) {
        xcore::reject("it goes past the end of its buffer of ", bytes.size(), " bytes");
    }
    return bytes.subspan(offset, length);
}

}  // namespace xgfx::importing::gltf
