#pragma once

#include <filesystem>
#include <memory>
#include <span>

namespace xoal::detail {

class Mix;

/// Gives a mix its device and its clock. The mix must outlive it.
class Output {
public:
    virtual ~Output() = default;

    /// The game has finished a frame. The caller does not hold the mix's mutex.
    virtual void update(float seconds) = 0;
    [[nodiscard]] virtual std::span<const float> samples() const { return {}; }
};

/// Plays on the default device, from a thread that follows the wall clock.
[[nodiscard]] std::unique_ptr<Output> make_device_output(Mix& mix);

/// Mixes into memory during `update`, and appends to the file `record` unless that is empty.
[[nodiscard]] std::unique_ptr<Output> make_headless_output(Mix& mix,
                                                           const std::filesystem::path& record);

}  // namespace xoal::detail
