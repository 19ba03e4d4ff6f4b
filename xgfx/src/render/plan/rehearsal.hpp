#pragma once

#include <mingl/device.hpp>

namespace xgfx::detail {

/// One step of `Renderer::prepare`. It is a view that nobody sees, of things wherever they are.
/// Only a real draw makes a driver finish its programs and take in its buffers. The step ends after
/// one program or a few megabytes, and the next runs quickly through what has been done.
class Rehearsal {
public:
    /// The first `known_draws` are no news, even if they seem so.
    Rehearsal(const mingl::Device& device, std::size_t known_draws)
        : device_(&device), start_(device.stats()), known_draws_(known_draws) {}

    [[nodiscard]] bool is_over() const {
        constexpr std::uint64_t most_bytes = 8 << 20;
        const mingl::DeviceStats now = device_->stats();
        return programs_of(now) > programs_of(start_) ||
               (has_news_ && now.uploaded_bytes - start_.uploaded_bytes > most_bytes);
    }

    /// Counts a draw that has been made, and that no earlier step had made if it `is_news`.
    void count_draw(bool is_news) {
        has_news_ |= ++draws_ > known_draws_ && is_news;
        if (!has_news_) {
            // What every step sends again must not keep it from getting further.
            start_.uploaded_bytes = device_->stats().uploaded_bytes;
        }
    }
    [[nodiscard]] std::size_t draws() const { return draws_; }

private:
    static std::uint64_t programs_of(const mingl::DeviceStats& stats) {
        return stats.compiled_programs + stats.cached_programs;
    }

    const mingl::Device* device_;
    mingl::DeviceStats start_;
    std::size_t known_draws_;
    std::size_t draws_ = 0;
    bool has_news_ = false;
};

}  // namespace xgfx::detail
