#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace xnet::detail {

/// Slows down whoever tries out passwords at a host. Each wrong one is a debt of its machine that
/// time pays off, and a machine that owes too much is not heard.
class WrongGuesses {
public:
    static constexpr double seconds_each = 10.0;
    static constexpr int most_at_once = 5;

    [[nodiscard]] bool may_guess(const std::string& machine, double now) const {
        const auto found = paid_at_.find(machine);
        return found == paid_at_.end() || found->second - now <= (most_at_once - 1) * seconds_each;
    }

    void add(const std::string& machine, double now) {
        double& paid_at = paid_at_[machine];
        paid_at = std::max(paid_at, now) + seconds_each;
        if (paid_at_.size() > max_machines) {
            paid_at_.erase(std::ranges::min_element(paid_at_, {},
                                                    [](const auto& debt) { return debt.second; }));
        }
    }

private:
    static constexpr std::size_t max_machines = 4096;  // Then the least debt is forgiven.

    std::map<std::string, double> paid_at_;
};

}  // namespace xnet::detail
