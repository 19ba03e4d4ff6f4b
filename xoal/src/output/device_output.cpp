#include <xcore/error.hpp>
#include <xcore/log.hpp>

#include "mixing/mix.hpp"
#include "output/output.hpp"

#include <chrono>
#include <condition_variable>
#include <optional>
#include <thread>
#include <utility>

namespace xoal::detail {
namespace {

using namespace std::chrono_literals;

// OpenAL mixes on a thread of its own. This one keeps the sources fed and the fades moving: after
// each of the game's frames, and by itself when a frame is late.
class DeviceOutput final : public Output {
public:
    explicit DeviceOutput(Mix& mix) : mix_(&mix) {
        mix.replace_device(open(mix.device_options(false)));
        thread_ = std::thread([this] { run(); });
    }

    ~DeviceOutput() override {
        {
            const std::scoped_lock lock(mix_->mutex);
            is_closing_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

    void update(float /*seconds*/) override {
        {
            const std::scoped_lock lock(mix_->mutex);
            has_new_frame_ = true;
        }
        wake_.notify_one();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Lock = std::unique_lock<std::mutex>;

    void run() {
        Lock lock(mix_->mutex);
        Clock::time_point before = Clock::now();
        for (double seconds = 0.0; !is_closing_;) {
            mix_->prepare(static_cast<float>(seconds));
            wake_.wait_for(lock, 4ms, [this] { return is_closing_; });
            wake_.wait_for(lock, 16ms, [this] { return is_closing_ || has_new_frame_; });
            has_new_frame_ = false;
            keep_a_device(lock);
            const Clock::time_point now = Clock::now();
            seconds = std::chrono::duration<double>(now - std::exchange(before, now)).count();
            mix_->advance(seconds);
        }
        fade_out(lock);
    }

    // Closing a device in the middle of a wave would click.
    void fade_out(Lock& lock) {
        if (mix_->stats().mixed_voices > 0 ||
            (mix_->device() != nullptr && mix_->room().volume > 0.0F)) {
            mix_->buses[Bus::master].paused = true;
            mix_->prepare(0.0F);
            lock.unlock();
            std::this_thread::sleep_for(120ms);
        }
    }

    // Closing and opening can take long, so the game is not kept waiting for either.
    void keep_a_device(Lock& lock) {
        const Device* device = mix_->device();
        if (device != nullptr ? device->is_connected() : Clock::now() < next_attempt_) {
            return;
        }
        std::unique_ptr<Device> other = mix_->replace_device(nullptr);
        const DeviceOptions options = mix_->device_options(false);
        lock.unlock();
        other.reset();
        if (Clock::now() >= next_attempt_) {
            other = open(options);
        }
        lock.lock();
        mix_->replace_device(std::move(other));
    }

    std::unique_ptr<Device> open(const DeviceOptions& options) {
        next_attempt_ = Clock::now() + 1s;
        // Drivers print their own complaints at each attempt. So on a machine that has never had a
        // device, there is another attempt only when the list of devices changes.
        if (!has_had_device_ && failed_list_ && failed_list_ == Device::list()) {
            return nullptr;
        }
        try {
            auto device = std::make_unique<Device>(options);
            has_had_device_ = true;
            failed_list_.reset();
            return device;
        } catch (const xcore::Error& error) {
            if (!failed_list_) {
                xcore::log(xcore::LogLevel::warning,
                           xcore::concat(error.what(), ", so the game is silent"));
            }
            failed_list_ = Device::list();
            return nullptr;
        }
    }

    Mix* mix_;
    bool is_closing_ = false;  // The mix's mutex guards these two.
    bool has_new_frame_ = false;
    std::condition_variable wake_;
    bool has_had_device_ = false;
    std::optional<std::string> failed_list_;  // The devices, if the last attempt failed.
    Clock::time_point next_attempt_;
    std::thread thread_;
};

}  // namespace

std::unique_ptr<Output> make_device_output(Mix& mix) {
    return std::make_unique<DeviceOutput>(mix);
}

}  // namespace xoal::detail
