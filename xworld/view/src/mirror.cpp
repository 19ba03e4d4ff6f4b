#include "mirror.hpp"

namespace xworld::detail {

mingl::Image MirrorContext::need_image(const std::string& path, std::string_view kind) {
    const auto asset = need<mingl::Image>(path, kind);
    mingl::Image image = asset ? asset.get() : mingl::Image();
    if (image && !knows(image.identity())) {
        constexpr std::int64_t bytes_per_frame = 8 << 20;
        remember(image.identity());
        budget -= std::ssize(image.pixels()) * options.arrivals_per_frame / bytes_per_frame;
    }
    return image;
}

bool MirrorContext::knows(const std::weak_ptr<const void>& value) const {
    return known.contains(value);
}

void MirrorContext::remember(const std::weak_ptr<const void>& value) {
    if (known.insert(value).second && known.size() % 64 == 0) {
        std::erase_if(known, [](const auto& each) { return each.expired(); });
    }
}

}  // namespace xworld::detail
