#include "mixing/mix.hpp"
#include "output/output.hpp"
#include "sounds/wav_writer.hpp"

#include <cmath>
#include <optional>

namespace xoal::detail {
namespace {

// Blocks have one length, so the mix does not depend on how the game cuts time into frames, and a
// ramp over one block is never too short.
class HeadlessOutput final : public Output {
public:
    HeadlessOutput(Mix& mix, const std::filesystem::path& record) : mix_(&mix) {
        if (!record.empty()) {
            writer_.emplace(record, SoundFormat{headless_rate, 2});
        }
        mix.replace_device(std::make_unique<Device>(mix.device_options(true)));
        samples_.reserve(std::size_t{2} * headless_rate / 4);
    }

    void update(float seconds) override {
        samples_.erase(samples_.begin(), samples_.begin() + due_);
        const std::int64_t before = std::llround(time_ * headless_rate);
        time_ += seconds;
        due_ = 2 * (std::llround(time_ * headless_rate) - before);

        const std::scoped_lock lock(mix_->mutex);
        while (std::ssize(samples_) < due_) {
            samples_.resize(samples_.size() + block_samples);
            mix_->prepare(static_cast<float>(block_seconds));
            mix_->device()->render(std::span(samples_).last(block_samples));
            mix_->advance(block_seconds);
        }
        if (writer_) {
            writer_->append(samples());
        }
    }

    [[nodiscard]] std::span<const float> samples() const override {
        return std::span(samples_).first(due_);
    }

private:
    static constexpr double block_seconds = 1.0 / 60.0;
    static constexpr int block_samples = 2 * headless_rate / 60;

    Mix* mix_;
    std::optional<WavWriter> writer_;
    std::vector<float> samples_;  // Those of the last update, and then the rest of their block.
    std::int64_t due_ = 0;
    double time_ = 0.0;
};

}  // namespace

std::unique_ptr<Output> make_headless_output(Mix& mix, const std::filesystem::path& record) {
    return std::make_unique<HeadlessOutput>(mix, record);
}

}  // namespace xoal::detail
