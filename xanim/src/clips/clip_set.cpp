#include <xanim/clip_set.hpp>

#include <xcore/detail/name_index.hpp>

#include "checks.hpp"

namespace xanim {

struct ClipSet::Data {
    Skeleton skeleton;
    std::vector<Clip> clips;
    xcore::detail::NameIndex names;
};

ClipSet::ClipSet(const Skeleton& skeleton, std::vector<Clip> clips) {
    xcore::detail::NameIndex names;
    for (const Clip& clip : clips) {
        detail::require_skeleton(clip.skeleton(), skeleton, "clip '", clip.name(), "'");
        names.push_back(clip.name());
    }
    data_ = std::make_shared<const Data>(Data{skeleton, std::move(clips), std::move(names)});
}

const Skeleton& ClipSet::skeleton() const {
    return data_->skeleton;
}

std::size_t ClipSet::size() const {
    return data_->clips.size();
}

const Clip* ClipSet::begin() const {
    return data_->clips.data();
}

std::optional<std::size_t> ClipSet::find(std::string_view name) const {
    return data_->names.find(name);
}

const Clip& ClipSet::operator[](std::size_t index) const {
    if (index >= size()) {
        xcore::fail(xcore::ErrorCode::not_found, "there is no clip ", index, " among ", size(),
                    ", which count from 0");
    }
    return data_->clips[index];
}

const Clip& ClipSet::operator[](std::string_view name) const {
    return data_->clips[data_->names.at(name, "clip")];
}

}  // namespace xanim
