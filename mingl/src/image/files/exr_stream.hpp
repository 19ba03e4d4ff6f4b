#pragma once

#include <xcore/bytes.hpp>
#include <xcore/error.hpp>

#include <ImfIO.h>

#include <cstring>

namespace mingl::exr {

/// A file in memory, for OpenEXR to read. It does not pass for a mapped file, because the DWA
/// decoder writes to what it reads.
class MemoryStream final : public Imf::IStream {
public:
    explicit MemoryStream(xcore::ByteView file) : IStream(""), file_(file) {}

    bool read(char* target, int count) override {
        const std::size_t found = std::min(static_cast<std::size_t>(count), rest().size());
        std::memcpy(target, rest().data(), found);
        position_ += found;
        if (found < static_cast<std::size_t>(count)) {
            xcore::fail(xcore::ErrorCode::bad_data, "it is truncated");
        }
        return !rest().empty();
    }

    std::uint64_t tellg() override { return position_; }

    void seekg(std::uint64_t position) override {
        position_ = static_cast<std::size_t>(std::min<std::uint64_t>(position, file_.size()));
    }

    /// Returns what has yet to be read.
    [[nodiscard]] xcore::ByteView rest() const { return file_.subspan(position_); }

private:
    xcore::ByteView file_;
    std::size_t position_ = 0;
};

}  // namespace mingl::exr
