#pragma once

#include <xcore/bytes.hpp>

namespace xeditor {

/// What turns some bytes into others, and back. It holds only the runs that differ.
class Patch {
public:
    Patch() = default;
    /// Takes what `bytes` gave.
    explicit Patch(xcore::Bytes bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] static Patch between(xcore::ByteView before, xcore::ByteView after);

    /// Returns `after` for `before`, or the other way round. Throws if the patch does not fit.
    [[nodiscard]] xcore::Bytes apply(xcore::ByteView source, bool backwards = false) const;

    /// It is empty if there is no difference.
    [[nodiscard]] xcore::ByteView bytes() const { return bytes_; }

private:
    // For each run: how many bytes are kept before it, and its old and new bytes with their counts.
    xcore::Bytes bytes_;
};

}  // namespace xeditor
