#pragma once

#include <cstddef>
#include <memory>

namespace xcore {

/// Worker threads for loops whose iterations are independent.
class ThreadPool {
public:
    /// `threads` counts the caller's, so 1 switches threading off. 0 takes every hardware thread.
    explicit ThreadPool(unsigned threads = 0);
    ThreadPool(ThreadPool&&) noexcept;
    ThreadPool& operator=(ThreadPool&&) noexcept;
    ~ThreadPool();

    [[nodiscard]] unsigned threads() const;

    /// Calls `body(begin, end)` for ranges of `grain` items that cover [0, count), and waits.
    /// The ranges do not depend on the thread count. It allocates nothing and passes on the first
    /// exception. While the pool is busy, as in a nested call, the caller runs the loop alone.
    template <typename Body>
    void parallel_for(std::size_t count, std::size_t grain, const Body& body) {
        run(count, grain, &body, [](const void* context, std::size_t begin, std::size_t end) {
            (*static_cast<const Body*>(context))(begin, end);
        });
    }

private:
    using Invoke = void (*)(const void* context, std::size_t begin, std::size_t end);
    class Workers;

    void run(std::size_t count, std::size_t grain, const void* context, Invoke invoke);

    std::unique_ptr<Workers> workers_;
};

}  // namespace xcore
