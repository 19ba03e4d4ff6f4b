#include <xcore/cpu.hpp>
#include <xcore/thread_pool.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace xcore {

class ThreadPool::Workers {
public:
    struct Loop {
        std::size_t count;
        std::size_t grain;
        const void* context;
        Invoke invoke;
        std::atomic<std::size_t> next = 0;

        void run_ranges() {
            for (std::size_t begin = next.fetch_add(grain); begin < count;
                 begin = next.fetch_add(grain)) {
                invoke(context, begin, begin + std::min(grain, count - begin));
            }
        }
    };

    explicit Workers(unsigned count) {
        try {
            for (unsigned index = 0; index < count; ++index) {
                threads_.emplace_back([this] { serve(); });
            }
        } catch (...) {
            stop();
            throw;
        }
    }
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { stop(); }

    [[nodiscard]] unsigned count() const { return static_cast<unsigned>(threads_.size()); }

    /// False, with nothing done, if another loop has the workers.
    bool try_run(Loop& loop) {
        std::unique_lock lock(mutex_);
        if (loop_ != nullptr) {
            return false;
        }
        loop_ = &loop;
        work_came_.notify_all();
        take_part(lock);
        all_left_.wait(lock, [this] { return taking_part_ == 0; });
        loop_ = nullptr;
        if (failure_) {
            std::rethrow_exception(std::exchange(failure_, nullptr));
        }
        return true;
    }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            if (loop_ != nullptr && loop_->next < loop_->count) {
                take_part(lock);
            } else {
                work_came_.wait(lock);
            }
        }
    }

    void take_part(std::unique_lock<std::mutex>& lock) {
        Loop& loop = *loop_;
        ++taking_part_;
        lock.unlock();
        std::exception_ptr failure;
        try {
            loop.run_ranges();
        } catch (...) {
            failure = std::current_exception();
            loop.next = loop.count;
        }
        lock.lock();
        if (!failure_) {
            failure_ = std::move(failure);
        }
        if (--taking_part_ == 0) {
            all_left_.notify_one();
        }
    }

    void stop() {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        work_came_.notify_all();
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    std::mutex mutex_;
    std::condition_variable work_came_;
    std::condition_variable all_left_;
    Loop* loop_ = nullptr;
    unsigned taking_part_ = 0;
    std::exception_ptr failure_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(unsigned threads) {
    const unsigned total = threads == 0 ? cpu_info().threads : threads;
    if (total > 1) {
        workers_ = std::make_unique<Workers>(total - 1);
    }
}

ThreadPool::ThreadPool(ThreadPool&&) noexcept = default;
ThreadPool& ThreadPool::operator=(ThreadPool&&) noexcept = default;
ThreadPool::~ThreadPool() = default;

unsigned ThreadPool::threads() const {
    return workers_ ? workers_->count() + 1 : 1;
}

void ThreadPool::run(std::size_t count, std::size_t grain, const void* context, Invoke invoke) {
    if (count == 0) {
        return;
    }
    Workers::Loop loop{count, std::clamp<std::size_t>(grain, 1, count), context, invoke};
    if (!workers_ || loop.grain == count || !workers_->try_run(loop)) {
        loop.run_ranges();
    }
}

}  // namespace xcore
