#pragma once

#include <xanim/clip.hpp>

#include <xcore/detail/cooked_file.hpp>

namespace xanim::detail {

/// Writes a clip as a model has it, which is with no root motion and no reference of its own.
void write_clip(xcore::detail::RecordWriter& record, const Clip& clip);

/// Returns a clip that samples to the same bits. Throws if the record does not fit the skeleton.
[[nodiscard]] Clip read_clip(xcore::detail::RecordReader& record, const Skeleton& skeleton);

/// Returns channels with a linear key for each of the clip's frames.
[[nodiscard]] ClipDesc unpack_clip(const Clip& clip);

}  // namespace xanim::detail
