#include <xcore/cpu.hpp>
#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/tasks.hpp>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace xcore {

struct detail::TaskState {
    std::mutex mutex;
    std::condition_variable ended;
    std::function<void()> work;  // Whoever takes this ends the task.
    std::exception_ptr failure;
    bool done = false;

    /// Runs or drops the work. Returns false if somebody else has taken it.
    bool end(bool runs) {
        std::unique_lock lock(mutex);
        std::function<void()> taken = std::exchange(work, nullptr);
        if (!taken) {
            return false;
        }
        lock.unlock();
        try {
            if (runs) {
                taken();
            }
        } catch (...) {
            failure = std::current_exception();
        }
        taken = nullptr;
        lock.lock();
        done = true;
        ended.notify_all();
        return true;
    }
};

bool Task::done() const {
    if (!state_) {
        return true;
    }
    const std::scoped_lock lock(state_->mutex);
    return state_->done;
}

void Task::wait() const {
    if (!state_) {
        return;
    }
    state_->end(true);
    std::unique_lock lock(state_->mutex);
    state_->ended.wait(lock, [this] { return state_->done; });
    if (state_->failure) {
        std::rethrow_exception(state_->failure);
    }
}

bool Task::cancel() {
    return state_ && state_->end(false);
}

class Tasks::Queue {
public:
    /// It has either a task or posted work.
    struct Job {
        std::shared_ptr<detail::TaskState> task{};
        std::function<void()> posted{};
    };

    explicit Queue(unsigned most_threads) : most_threads_(most_threads) {}

    void stop() {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        work_came_.notify_all();
        // A running job may be waiting for a queued one, which it then runs itself.
        for (std::thread& thread : threads_) {
            thread.join();
        }
        for (const Job& job : jobs_) {
            if (job.task) {
                job.task->end(false);
            }
        }
    }

    [[nodiscard]] unsigned most_threads() const { return most_threads_; }

    void push(Job job) {
        const std::scoped_lock lock(mutex_);
        if (!stopping_ && jobs_.size() - first_ >= idle_ && threads_.size() < most_threads_) {
            threads_.emplace_back([this] { serve(); });
            ++idle_;
        }
        jobs_.push_back(std::move(job));
        work_came_.notify_one();
    }

    /// Returns false if there was nothing to run.
    bool run_one() {
        std::unique_lock lock(mutex_);
        if (jobs_.empty()) {
            return false;
        }
        Job job = pop();
        lock.unlock();
        run(std::move(job));
        return true;
    }

private:
    // A deque would allocate now and then, however short the queue stays.
    Job pop() {
        Job job = std::exchange(jobs_[first_++], {});
        if (2 * first_ >= jobs_.size()) {
            jobs_.erase(jobs_.begin(), jobs_.begin() + static_cast<std::ptrdiff_t>(first_));
            first_ = 0;
        }
        return job;
    }

    static void run(Job&& taken) {
        const Job job = std::move(taken);
        try {
            if (job.task) {
                job.task->end(true);
            } else {
                job.posted();
            }
        } catch (const std::exception& error) {
            log(LogLevel::error, concat("a background task failed: ", error.what()));
        } catch (...) {
            log(LogLevel::error, "a background task failed");
        }
    }

    void serve() {
        std::unique_lock lock(mutex_);
        while (true) {
            work_came_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
            if (stopping_) {
                return;
            }
            --idle_;
            Job job = pop();
            lock.unlock();
            run(std::move(job));
            lock.lock();
            ++idle_;
        }
    }

    unsigned most_threads_;
    std::mutex mutex_;
    std::condition_variable work_came_;
    std::vector<Job> jobs_;  // Those before `first_` have been taken.
    std::size_t first_ = 0;
    std::size_t idle_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

namespace {

unsigned default_task_threads() {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    return 0;
#else
    return std::clamp(cpu_info().threads, 2U, 5U) - 1;
#endif
}

void require_work(const std::function<void()>& work) {
    if (!work) {
        reject("a task needs a function to run");
    }
}

}  // namespace

Tasks::Tasks(std::optional<unsigned> threads)
    : queue_(std::make_unique<Queue>(threads ? *threads : default_task_threads())) {}
Tasks::Tasks(Tasks&&) noexcept = default;

Tasks& Tasks::operator=(Tasks&& other) noexcept {
    if (queue_ && this != &other) {
        queue_->stop();
    }
    queue_ = std::move(other.queue_);
    return *this;
}

// Running work may still queue more, so the threads end while `queue_` is set.
Tasks::~Tasks() {
    if (queue_) {
        queue_->stop();
    }
}

unsigned Tasks::threads() const {
    return queue_->most_threads();
}

Task Tasks::run(std::function<void()> work) {
    require_work(work);
    Task task;
    task.state_ = std::make_shared<detail::TaskState>();
    task.state_->work = std::move(work);
    queue_->push({.task = task.state_});
    return task;
}

void Tasks::post(std::function<void()> work) {
    require_work(work);
    queue_->push({.posted = std::move(work)});
}

void Tasks::update(double seconds) {
    using Clock = std::chrono::steady_clock;
    if (threads() == 0) {
        const Clock::time_point start = Clock::now();
        while (queue_->run_one() && Clock::now() - start < std::chrono::duration<double>(seconds)) {
        }
    }
}

}  // namespace xcore
