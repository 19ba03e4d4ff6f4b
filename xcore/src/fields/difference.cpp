// Two lists, or two maps, are matched from both ends. What lies between the matches is replaced as
// one run, and what matches is compared in turn, so a change costs about what it touched.

#include <xcore/fields/difference.hpp>

#include <xcore/error.hpp>

namespace xcore {
namespace {

using Change = Difference::Change;

class Comparison {
public:
    void compare(const Value& before, const Value& after) {
        if (before.is_map() && after.is_map()) {
            compare_runs(before.as_map(), after.as_map());
        } else if (before.is_list() && after.is_list()) {
            compare_runs(before.as_list(), after.as_list());
        } else if (before != after) {
            changes_.push_back({path_, std::nullopt, before, after});
        }
    }

    [[nodiscard]] std::vector<Change> take() { return std::move(changes_); }

private:
    template <typename Run>
    void compare_runs(const Run& before, const Run& after) {
        const auto match = [&](const auto& first, const auto& second) {
            if constexpr (std::is_same_v<Run, Value::Map>) {
                return first.name == second.name;
            } else {
                return before.size() == after.size() || first == second;
            }
        };
        const std::size_t shorter = std::min(before.size(), after.size());
        std::size_t head = 0;
        for (; head < shorter && match(before[head], after[head]); ++head) {
            compare_parts(head, before[head], after[head]);
        }
        std::size_t before_end = before.size();
        std::size_t after_end = after.size();
        while (std::min(before_end, after_end) > head &&
               match(before[before_end - 1], after[after_end - 1])) {
            --before_end;
            compare_parts(before_end, before[before_end], after[--after_end]);
        }
        if (before_end > head || after_end > head) {
            changes_.push_back({path_, head, Run(before.data() + head, before.data() + before_end),
                                Run(after.data() + head, after.data() + after_end)});
        }
    }

    void compare_parts(std::size_t index, const Value& before, const Value& after) {
        path_.push_back(std::to_string(index));
        compare(before, after);
        path_.pop_back();
    }

    void compare_parts(std::size_t /*index*/, const Value::Member& before,
                       const Value::Member& after) {
        path_.push_back(before.name);
        compare(before.value, after.value);
        path_.pop_back();
    }

    std::vector<std::string> path_;
    std::vector<Change> changes_;
};

Value& part_at(Value& whole, const std::vector<std::string>& path) {
    Value* part = &whole;
    for (const std::string& step : path) {
        const auto index = static_cast<std::size_t>(parse_int(step).value_or(-1));
        const bool is_item = part->is_list() && index < part->as_list().size();
        part = is_item ? &part->as_list()[index] : part->find(step);
        if (part == nullptr) {
            fail(ErrorCode::not_found, "the difference changes '", step, "', which is not there");
        }
    }
    return *part;
}

void replace_run(Value& target, std::size_t position, const Value& before, const Value& after) {
    if (before.is_map()) {
        Value::Map& members = target.as_map();
        std::erase_if(members, [&](const Value::Member& member) {
            return before.find(member.name) != nullptr || after.find(member.name) != nullptr;
        });
        members.insert(members.begin() + std::ptrdiff_t(std::min(position, members.size())),
                       after.as_map().begin(), after.as_map().end());
        return;
    }
    Value::List& items = target.as_list();
    if (position > items.size() || before.as_list().size() > items.size() - position) {
        fail(ErrorCode::not_found, "the difference changes a longer list");
    }
    const auto start = items.begin() + static_cast<std::ptrdiff_t>(position);
    items.insert(items.erase(start, start + std::ssize(before.as_list())), after.as_list().begin(),
                 after.as_list().end());
}

}  // namespace

Difference Difference::between(const Value& before, const Value& after) {
    Comparison comparison;
    comparison.compare(before, after);
    Difference difference;
    difference.changes_ = comparison.take();
    return difference;
}

Difference Difference::of_fields(ConstAnyRef before, ConstAnyRef after,
                                 const Conversion& conversion) {
    if (same_fields(before, after)) {
        return {};
    }
    return between(to_value(before, conversion), to_value(after, conversion));
}

Difference Difference::reversed() const {
    Difference opposite = *this;
    std::ranges::reverse(opposite.changes_);
    for (Change& change : opposite.changes_) {
        std::swap(change.before, change.after);
    }
    return opposite;
}

void Difference::apply(Value& target) const {
    Value draft = target;
    for (const Change& change : changes_) {
        Value& part = part_at(draft, change.path);
        if (change.position) {
            replace_run(part, *change.position, change.before, change.after);
        } else {
            part = change.after;
        }
    }
    target = std::move(draft);
}

// Only the fields that differ are set, since setting a list resets what its items do not show.
void Difference::apply_to_fields(AnyRef target, const Conversion& conversion) const {
    Value fields = to_value(target, conversion);
    apply(fields);
    const auto reaches = [this](const Value::Member& member) {
        return std::ranges::any_of(changes_, [&](const Change& change) {
            return change.path.empty() || change.path.front() == member.name;
        });
    };
    if (fields.is_map()) {
        std::erase_if(fields.as_map(), std::not_fn(reaches));
    }
    assign_fields(target, fields, conversion);
}

void describe(FieldTable<Change>& table) {
    table.field("path", &Change::path)
        .field("position", &Change::position)
        .field("before", &Change::before)
        .field("after", &Change::after);
}

void describe(FieldTable<Difference>& table) {
    table.name("difference").field("changes", &Difference::changes_);
}

}  // namespace xcore
