#include "openal/device.hpp"

#include <xoal/mixer.hpp>

#include <xcore/error.hpp>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace xoal::detail {
namespace {

constexpr const char* drivers_variable = "ALSOFT_DRIVERS";

// A null value removes the variable.
void set_drivers(const char* value) {
#ifdef _WIN32
    _putenv_s(drivers_variable, value != nullptr ? value : "");
#else
    value != nullptr ? setenv(drivers_variable, value, 1) : unsetenv(drivers_variable);
#endif
}

// OpenAL Soft picks its back end once in a process, and to do so it connects to the sound server,
// even for a loopback device. Only the first call decides whether it is offered a real back end.
bool has_hidden_drivers(bool hide) {
    static const bool hidden = [hide] {
        if (!hide || std::getenv(drivers_variable) != nullptr) {
            return false;
        }
        set_drivers("null");
        alcCloseDevice(alcLoopbackOpenDeviceSOFT(nullptr));
        set_drivers(nullptr);
        return true;
    }();
    return hidden;
}

std::vector<ALCint> attributes_for(const DeviceOptions& options) {
    std::vector<ALCint> attributes;
    const auto add = [&attributes](ALCint name, ALCint value) {
        attributes.push_back(name);
        attributes.push_back(value);
    };
    add(ALC_MONO_SOURCES, options.sources);
    add(ALC_MAX_AUXILIARY_SENDS, 1);
    add(ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE);
    add(ALC_HRTF_SOFT, options.hrtf ? ALC_TRUE : ALC_FALSE);
    if (options.loopback) {
        add(ALC_FREQUENCY, headless_rate);
        add(ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT);
        add(ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT);
    }
    add(0, 0);
    return attributes;
}

}  // namespace

struct Device::Handles {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
};

Device::Scope::Scope(const Device& device) : previous_(alcGetThreadContext()) {
    alcSetThreadContext(device.handles_->context.get());
}

Device::Scope::~Scope() {
    alcSetThreadContext(static_cast<ALCcontext*>(previous_));
}

Device::Device(const DeviceOptions& options)
    : options_(options), handles_(std::make_unique<Handles>()) {
    if (has_hidden_drivers(false) && !options.loopback) {
        xcore::fail(
            xcore::ErrorCode::unsupported,
            "no sound device can be opened after MixerOptions::only_headless or XENGINE_HEADLESS");
    }
    auto& [device, context] = *handles_;
    device.reset(options.loopback ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr));
    if (device) {
        context.reset(alcCreateContext(device.get(), attributes_for(options).data()));
    }
    if (!context) {
        xcore::fail(xcore::ErrorCode::io, "no sound device could be opened");
    }
    const Scope scope(*this);
    efx_ = std::make_unique<Efx>();
    sources_ = std::vector<Source>(options.sources);
}

Device::~Device() {
    const Scope scope(*this);
    sources_.clear();
    efx_.reset();
}

void Device::avoid_sound_server() {
    static_cast<void>(has_hidden_drivers(true));
}

std::string Device::list() {
    std::string names;
    const char* name = alcGetString(nullptr, ALC_ALL_DEVICES_SPECIFIER);
    for (; name != nullptr && *name != '\0'; name += std::strlen(name) + 1) {
        names += name;
    }
    return names;
}

std::string Device::name() const {
    const char* name = alcGetString(handles_->device.get(), ALC_ALL_DEVICES_SPECIFIER);
    return options_.loopback || name == nullptr ? "" : name;
}

bool Device::is_connected() const {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(handles_->device.get(), ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

void Device::set_hrtf(bool enabled) {
    if (options_.hrtf != enabled) {
        options_.hrtf = enabled;
        alcResetDeviceSOFT(handles_->device.get(), attributes_for(options_).data());
    }
}

void Device::begin_changes(const Listener& listener) {
    alcSuspendContext(handles_->context.get());
    const glm::vec3 ahead = listener.rotation * glm::vec3(0.0F, 0.0F, -1.0F);
    const glm::vec3 up = listener.rotation * glm::vec3(0.0F, 1.0F, 0.0F);
    const std::array orientation{ahead.x, ahead.y, ahead.z, up.x, up.y, up.z};
    alListenerfv(AL_ORIENTATION, orientation.data());
    alListener3f(AL_POSITION, listener.position.x, listener.position.y, listener.position.z);
}

void Device::end_changes() {
    alcProcessContext(handles_->context.get());
}

void Device::set_gain(float gain) {
    if (std::exchange(gain_, gain) != gain) {
        alListenerf(AL_GAIN, gain);
    }
}

void Device::render(std::span<float> samples) {
    alcRenderSamplesSOFT(handles_->device.get(), samples.data(),
                         static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace xoal::detail
