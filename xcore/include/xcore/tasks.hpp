#pragma once

#include <functional>
#include <memory>
#include <optional>

namespace xcore {

namespace detail {
struct TaskState;
}

/// A piece of work that `Tasks::run` has queued. Copies stand for the same work, and may outlive
/// the queue. Dropping them does not cancel it. One that is default-constructed is done.
class Task {
public:
    /// Returns whether the work has ended or was cancelled. What it wrote may then be read.
    [[nodiscard]] bool done() const;
    /// Returns once it is done, and throws what the work threw. Work that no thread has started
    /// runs on the caller's.
    void wait() const;
    /// Drops the work unless it has started, and returns whether this call dropped it.
    bool cancel();

private:
    friend class Tasks;

    std::shared_ptr<detail::TaskState> state_;
};

/// Runs work in the background, starting it in the order that it was given. Any thread may use it.
/// For a loop that the caller waits for, use a `ThreadPool`.
class Tasks {
public:
    /// Each thread starts when there is first work for it. With 0 threads, `update` does the work.
    /// The default is one fewer than the hardware has, from 1 to 4, or 0 on a web page without any.
    explicit Tasks(std::optional<unsigned> threads = {});
    Tasks(Tasks&&) noexcept;
    Tasks& operator=(Tasks&& other) noexcept;
    /// Cancels the work that has not started, and waits for the rest.
    ~Tasks();

    [[nodiscard]] unsigned threads() const;

    /// Queues `work`, which is destroyed as soon as it has run.
    Task run(std::function<void()> work);
    /// As `run`, for work that nobody waits for. What it throws is logged as an error. It allocates
    /// nothing for a lambda that captures one pointer, once the queue has grown.
    void post(std::function<void()> work);

    /// With 0 threads, runs queued work until `seconds` have passed, and always at least one piece.
    /// Otherwise it does nothing. Call it once a frame.
    void update(double seconds = 0.004);

private:
    class Queue;
    std::unique_ptr<Queue> queue_;
};

}  // namespace xcore
