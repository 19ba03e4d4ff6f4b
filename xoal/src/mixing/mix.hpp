#pragma once

#include <xoal/mixer.hpp>

#include "mixing/buses.hpp"
#include "mixing/headroom.hpp"
#include "mixing/reverb_zones.hpp"
#include "mixing/voice_state.hpp"
#include "openal/device.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace xoal::detail {

/// The voices, and the lending of a device's sources to the most audible of them. An `Output`
/// calls `prepare`, lets the device mix for a while, and then calls `advance`.
class Mix {
public:
    explicit Mix(const MixerOptions& options);

    [[nodiscard]] Voice add(VoiceState voice);
    /// Returns null if the voice has finished.
    [[nodiscard]] VoiceState* find(Voice voice) {
        return handles_.contains(voice) ? &voices_[voice.index] : nullptr;
    }
    template <typename Visit>
    void for_each_voice(const Visit& visit) {
        for (std::uint32_t index = 0; index < voices_.size(); ++index) {
            if (voices_[index].is_live) {
                visit(handles_.at(index), voices_[index]);
            }
        }
    }
    [[nodiscard]] MixerStats stats() const;

    /// Returns what a device for this mix is opened with.
    [[nodiscard]] DeviceOptions device_options(bool loopback) const;
    /// Returns the old device. Either may be null. The voices go on from where they are.
    std::unique_ptr<Device> replace_device(std::unique_ptr<Device> device);
    [[nodiscard]] Device* device() const { return device_.get(); }

    /// Returns the reverb that is heard.
    [[nodiscard]] Room room();

    /// Moves the fades on by `seconds`, picks the voices to mix, and tells the device.
    void prepare(float seconds);
    /// Moves the voices on by the time that has passed since `prepare`, and ends those that are
    /// over.
    void advance(double seconds);

    /// Whoever uses a mix holds this.
    std::mutex mutex;
    Buses buses;
    ReverbZones zones;
    Listener listener;  ///< Its rotation has unit length.
    bool hrtf;

private:
    struct Release {
        int source;
        double time;
    };

    void rank_voices(float seconds);
    [[nodiscard]] float peak_ahead() const;
    void lend_sources();
    void start(VoiceState& voice);
    void feed(VoiceState& voice, bool is_entry);
    void follow_source(VoiceState& voice);
    void make_virtual(VoiceState& voice);
    void finish(VoiceState& voice);

    std::size_t mixed_voices_;
    xcore::HandlePool<VoiceTag> handles_;
    std::vector<VoiceState> voices_;
    std::vector<std::uint64_t> ranks_;  // Of the audible voices; see `rank_of`.

    std::unique_ptr<Device> device_;
    std::vector<int> idle_sources_;
    std::vector<Release> releases_;  // These sources are fading out. The oldest is first.
    Headroom headroom_;
    std::vector<float> scratch_;
    double time_ = 0.0;
};

}  // namespace xoal::detail
