// macOS, OpenGL ES and WebGL have no time stamps, only a query of elapsed time of which one can run
// at once. So each start and stop of any timer cuts the GPU's time into a further segment, and a
// timer's measurement is the sum of the segments between its start and its stop.

#include <mingl/gpu_timer.hpp>

#include <xcore/containers/index_deque.hpp>
#include <xcore/log.hpp>

#include "device/device_state.hpp"

namespace mingl {
namespace detail {

/// What a timer has learnt. It outlives the timer while the GPU still works on its segments.
struct TimerReading {
    std::uint64_t started_at = 0;  ///< In nanoseconds on the clock.
    int unfinished = 0;            ///< Measurements that have stopped, and wait for the GPU.
    std::optional<double> seconds;
};

/// The segments of one device. Its timers share it.
class GpuClock : public GlObject {
public:
    explicit GpuClock(const Device& device)
        : GlObject(device, Scope::own_context, nullptr, nullptr) {}
    GpuClock(const GpuClock&) = delete;
    GpuClock& operator=(const GpuClock&) = delete;

    ~GpuClock() {
        try {
            if (owner().alive()) {
                owner().activate();
                glDeleteQueries(static_cast<GLsizei>(queries_.size()), queries_.data());
            }
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::error, error.what());
        }
    }

    void cut(const std::shared_ptr<TimerReading>& reading, bool is_start) {
        owner().activate();
        if (open_ != 0) {
            glEndQuery(GL_TIME_ELAPSED);
        }
        cuts_.push_back({std::exchange(open_, 0), reading, is_start});
        reading->unfinished += is_start ? 0 : 1;
        running_ += is_start ? 1 : -1;
        if (running_ > 0) {
            open_ = take_query();
            glBeginQuery(GL_TIME_ELAPSED, open_);
        }
        owner().check("timing");
    }

    /// It goes no further than `reading` needs, since asking about recent work flushes it.
    void collect(const TimerReading& reading) {
        owner().activate();
        while (reading.unfinished > 0 && is_finished(cuts_[cuts_.begin_index()].query)) {
            account_for(cuts_.pop_front());
        }
    }

private:
    struct Cut {
        GLuint query;  ///< Of the segment that ends here, or 0 if no timer was running.
        std::shared_ptr<TimerReading> reading;
        bool is_start;
    };

    // 32 bits are all that OpenGL ES has in its core. They hold over four seconds.
    static GLuint ask(GLuint query, GLenum question) {
        GLuint answer = 0;
        glGetQueryObjectuiv(query, question, &answer);
        return answer;
    }

    static bool is_finished(GLuint query) {
        return query == 0 || ask(query, GL_QUERY_RESULT_AVAILABLE) != 0;
    }

    GLuint take_query() {
        if (idle_.empty()) {
            glGenQueries(1, &queries_.emplace_back());
            return queries_.back();
        }
        return idle_.pop_front();
    }

    void account_for(const Cut& cut) {
        if (cut.query != 0) {
            now_ += ask(cut.query, GL_QUERY_RESULT);
            idle_.push_back(cut.query);
        }
        TimerReading& reading = *cut.reading;
        if (cut.is_start) {
            reading.started_at = now_;
            return;
        }
        --reading.unfinished;
        note_disturbance();
        if (reading.started_at >= trusted_from_) {
            reading.seconds = 1e-9 * static_cast<double>(now_ - reading.started_at);
        }
    }

    // OpenGL ES says when a change of the GPU's speed or a sleep has spoilt recent results.
    void note_disturbance() {
        constexpr GLenum gpu_disjoint = 0x8FBB;  // From GL_EXT_disjoint_timer_query.
        GLint disturbed = 0;
        if (owner().caps().api == Api::gles) {
            glGetIntegerv(gpu_disjoint, &disturbed);
        }
        if (disturbed != 0) {
            trusted_from_ = now_;
        }
    }

    xcore::IndexDeque<Cut> cuts_;
    std::vector<GLuint> queries_;
    xcore::IndexDeque<GLuint> idle_;
    GLuint open_ = 0;
    int running_ = 0;
    std::uint64_t now_ = 0;  // The nanoseconds of all segments that have been collected.
    std::uint64_t trusted_from_ = 0;
};

class TimerState {
public:
    explicit TimerState(const Device& device) : clock_(Access::state(device).clock.lock()) {
        Access::state(device).require(Feature::timers, "a GPU timer");
        if (!clock_) {
            Access::state(device).clock = clock_ = std::make_shared<GpuClock>(device);
        }
    }
    TimerState(const TimerState&) = delete;
    TimerState& operator=(const TimerState&) = delete;

    ~TimerState() {
        try {
            if (running_ && clock_->owner().alive()) {
                set_running(false);
            }
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::error, error.what());
        }
    }

    void set_running(bool running) {
        if (running == running_) {
            xcore::reject(running ? "the GPU timer is running already"
                                  : "the GPU timer has not been started");
        }
        if (running) {
            clock_->collect(*reading_);
        }
        running_ = running;
        clock_->cut(reading_, running);
    }

    [[nodiscard]] std::optional<double> seconds() {
        clock_->collect(*reading_);
        return reading_->seconds;
    }

private:
    std::shared_ptr<GpuClock> clock_;
    std::shared_ptr<TimerReading> reading_ = std::make_shared<TimerReading>();
    bool running_ = false;
};

}  // namespace detail

GpuTimer::GpuTimer(Device& device) : state_(std::make_shared<detail::TimerState>(device)) {}

void GpuTimer::start() {
    detail::Access::state(*this).set_running(true);
}

void GpuTimer::stop() {
    detail::Access::state(*this).set_running(false);
}

std::optional<double> GpuTimer::seconds() {
    return detail::Access::state(*this).seconds();
}

}  // namespace mingl
