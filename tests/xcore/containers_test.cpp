#include <xcore/containers/carray.hpp>
#include <xcore/containers/index_array.hpp>
#include <xcore/containers/index_deque.hpp>
#include <xcore/containers/radix_sort.hpp>
#include <xcore/containers/string_table.hpp>
#include <xcore/detail/name_index.hpp>

#include "support/catch.hpp"

#include <deque>
#include <map>

using namespace xcore;

TEST_CASE("A CArray behaves as a vector under random operations, and stays aligned") {
    test::Random random(GENERATE(1, 2, 3));
    CArray<std::uint32_t> array;
    std::vector<std::uint32_t> model;
    for (int step = 0; step < 3000; ++step) {
        const std::uint32_t value = random.next();
        const std::size_t choice = random.below(model.empty() ? 4 : 8);
        if (choice < 2) {
            array.push_back(value);
            model.push_back(value);
        } else if (choice == 2) {
            const std::size_t size = random.below(model.size() + 40);
            array.resize(size, value);
            model.resize(size, value);
        } else if (choice == 3) {
            const std::vector more(random.below(20), value);
            array.append(more);
            model.insert(model.end(), more.begin(), more.end());
        } else if (choice == 4) {
            array.swap_remove(value % model.size());
            model[value % model.size()] = model.back();
            model.pop_back();
        } else if (choice == 5) {
            array.push_back(array[0]);
            model.push_back(model[0]);
        } else if (choice == 6) {
            array.pop_back();
            model.pop_back();
        } else {
            CArray<std::uint32_t> copy;
            copy = array;
            array = std::move(copy);
        }
        REQUIRE(std::ranges::equal(array, model));
        REQUIRE(reinterpret_cast<std::uintptr_t>(array.data()) % 64 == 0);
    }
}

TEST_CASE("An IndexArray behaves as a map under random operations, and stays dense") {
    test::Random random(GENERATE(1, 2, 3));
    IndexArray<std::string> array;
    std::map<Handle<std::string>, std::string> model;
    std::vector<Handle<std::string>> erased;
    for (int step = 0; step < 2000; ++step) {
        if (model.empty() || random.below(9) < 5) {
            const std::string value =
                concat("a string too long to be stored inline, number ", step);
            REQUIRE(model.emplace(array.insert(value), value).second);
        } else {
            const auto victim =
                std::next(model.begin(), static_cast<int>(random.below(model.size())));
            REQUIRE(array[victim->first] == victim->second);
            array.remove(victim->first);
            erased.push_back(victim->first);
            model.erase(victim);
        }
        REQUIRE(array.size() == model.size());
    }
    for (std::size_t position = 0; position < array.size(); ++position) {
        REQUIRE(array.begin()[position] == model.at(array.handle_at(position)));
    }
    CHECK(std::ranges::none_of(erased, [&](auto handle) { return array.contains(handle); }));
}

TEST_CASE("A null, stale or foreign handle throws") {
    IndexArray<int> array("door");
    IndexArray<int> other;
    const Handle<int> stale = array.insert(1);
    array.remove(stale);
    const Handle<int> fresh = array.insert(2);
    const Handle<int> foreign = other.insert(3);
    REQUIRE(fresh.index == stale.index);
    REQUIRE(fresh.index == foreign.index);
    CHECK_ERROR(array[{}], invalid_handle, "door handle is null");
    CHECK_ERROR(array[stale], invalid_handle, "stale");
    CHECK_ERROR(array.remove(foreign), invalid_handle, "another owner");
    CHECK(array[fresh] == 2);
}

TEST_CASE("An IndexDeque behaves as a deque under random operations, and keeps its indices") {
    test::Random random(GENERATE(1, 2, 3));
    IndexDeque<std::unique_ptr<int>> ring;
    std::deque<std::pair<std::int64_t, int>> model;
    for (int step = 0; step < 4000; ++step) {
        const std::size_t choice = random.below(model.empty() ? 5 : 9);
        if (choice < 2) {
            model.emplace_back(ring.push_back(std::make_unique<int>(step)), step);
        } else if (choice < 5) {
            model.emplace_front(ring.push_front(std::make_unique<int>(step)), step);
        } else if (choice < 8) {
            REQUIRE(*ring.pop_back() == model.back().second);
            model.pop_back();
        } else {
            REQUIRE(*ring.pop_front() == model.front().second);
            model.pop_front();
        }
        REQUIRE(ring.size() == model.size());
        REQUIRE(std::ranges::all_of(
            model, [&](const auto& entry) { return *ring[entry.first] == entry.second; }));
    }
    CHECK_ERROR(ring[ring.end_index()], invalid_argument, "outside");
    CHECK_ERROR(IndexDeque<int>().pop_front(), invalid_argument, "outside");
}

TEST_CASE("A StringTable numbers random strings as a map would, and its views stay valid") {
    test::Random random(GENERATE(1, 2, 3));
    StringTable table;
    std::map<std::string, std::uint32_t> model;
    const std::string_view first = table[table.intern("first")];
    model["first"] = 0;
    for (int step = 0; step < 3000; ++step) {
        const std::string text(random.below(40), static_cast<char>(random.below(30)));
        REQUIRE(table.find(text).has_value() == model.contains(text));
        const std::uint32_t expected = model.emplace(text, model.size()).first->second;
        REQUIRE(table.intern(text) == expected);
        REQUIRE(table[expected] == text);
    }
    CHECK(table.size() == model.size());
    CHECK(first == "first");
    CHECK_ERROR(table[100000], invalid_argument, "100000");
}

TEST_CASE("A NameIndex finds the first of a name and suggests the nearest") {
    detail::NameIndex names;
    for (const char* name :
         {"", "Idle", "Walking_A", "Idle", "Running_A", "Death", "Jump", "Cheer"}) {
        names.push_back(name);
    }
    CHECK(names.find("Idle") == 1U);
    CHECK(names.at("Running_A", "clip") == 4);
    CHECK_FALSE(names.find(""));
    CHECK_ERROR(names.at("run", "clip"), not_found,
                "no clip called 'run'; the nearest names are 'Running_A'");
    CHECK_ERROR(names.at("Wakling_A", "clip"), not_found, "are 'Walking_A'");
}

TEST_CASE("The radix sort orders floats as a stable sort does") {
    test::Random random(7);
    const std::size_t count = GENERATE(0, 1, 2, 300, 5000);
    const float spread = GENERATE(1.0F, 1e30F);
    std::vector<float> numbers;
    std::vector<SortItem> items;
    for (std::uint32_t index = 0; index < count; ++index) {
        numbers.push_back((std::floor(random.between(-50, 50)) + 0.5F) *
                          (index % 2 == 0 ? spread : 1.0F));
        items.push_back({sort_key(numbers.back()), index});
    }
    std::vector<SortItem> expected = items;
    std::ranges::sort(expected, {}, [&](const SortItem& item) {
        return std::pair(numbers[item.value], item.value);
    });
    std::vector<SortItem> scratch(count);
    radix_sort(items, scratch);
    CHECK(std::ranges::equal(items, expected, {}, &SortItem::value, &SortItem::value));
}
