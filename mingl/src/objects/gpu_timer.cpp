#include <mingl/gpu_timer.hpp>

#include "device/device_state.hpp"

#include <deque>

namespace mingl {
namespace detail {

/// A ring of measurements, each two time stamps, that are waiting for the GPU.
class TimerState {
public:
    explicit TimerState(const Device& device) {
        Access::state(device).require(Feature::timers, "a GPU timer");
        while (stamps_.size() < 2 * ring_size) {
            stamps_.emplace_back(device);
        }
    }

    void stamp(bool is_start) {
        if (is_start != (stamped_ % 2 == 0)) {
            xcore::reject(is_start ? "the GPU timer is running already"
                                   : "the GPU timer has not been started");
        }
        DeviceState& device = stamps_.front().owner();
        device.activate();
        if (is_start) {
            collect();
            // The oldest makes room.
            collected_ += stamped_ - collected_ == stamps_.size() ? 2 : 0;
        }
        glQueryCounter(name_of(stamped_++), GL_TIMESTAMP);
        device.check("timing");
    }

    [[nodiscard]] std::optional<double> seconds() {
        stamps_.front().owner().activate();
        collect();
        return seconds_;
    }

private:
    static constexpr std::size_t ring_size = 8;

    class Query : public GlObject {
    public:
        explicit Query(const Device& device)
            : GlObject(device, Scope::own_context, create,
                       [](StateCache&, GLuint gone) { glDeleteQueries(1, &gone); }) {}

    private:
        static GLuint create() {
            GLuint name = 0;
            glGenQueries(1, &name);
            return name;
        }
    };

    [[nodiscard]] GLuint name_of(std::size_t stamp) const {
        return stamps_[stamp % stamps_.size()].name();
    }

    [[nodiscard]] GLuint64 ask(std::size_t stamp, GLenum question) const {
        GLuint64 answer = 0;
        glGetQueryObjectui64v(name_of(stamp), question, &answer);
        return answer;
    }

    void collect() {
        for (; collected_ + 1 < stamped_ && ask(collected_ + 1, GL_QUERY_RESULT_AVAILABLE) != 0;
             collected_ += 2) {
            seconds_ = 1e-9 * static_cast<double>(ask(collected_ + 1, GL_QUERY_RESULT) -
                                                  ask(collected_, GL_QUERY_RESULT));
        }
    }

    std::deque<Query> stamps_;
    std::size_t stamped_ = 0;
    std::size_t collected_ = 0;
    std::optional<double> seconds_;
};

}  // namespace detail

GpuTimer::GpuTimer(Device& device) : state_(std::make_shared<detail::TimerState>(device)) {}

void GpuTimer::start() {
    detail::Access::state(*this).stamp(true);
}

void GpuTimer::stop() {
    detail::Access::state(*this).stamp(false);
}

std::optional<double> GpuTimer::seconds() {
    return detail::Access::state(*this).seconds();
}

}  // namespace mingl
