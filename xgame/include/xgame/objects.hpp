#pragma once

#include <xgame/detail/component_store.hpp>
#include <xgame/fixed_step.hpp>
#include <xgame/object.hpp>

#include <functional>
#include <memory>

namespace xgame {

/// The things in a game. Each is an `Object` handle with components, which are any movable types,
/// one of each. Every call may be made from a handler, from `each` and from a component's
/// destructor. A component stays at one address until it is destroyed.
///
/// Outliving what one points at is normal in a game, so only `add` and `get` throw for a dead
/// object.
class Objects {
public:
    Objects() = default;
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects();

    template <typename... Components>
    Object spawn(Components... components) {
        const Object object = handles_.acquire();
        (add(object, std::move(components)), ...);
        return object;
    }

    /// It is dead at once, and gets no more messages. Its components are destroyed at the end of
    /// this `tick` or `frame`, or else of the next, and references to them hold until then.
    void kill(Object object);
    [[nodiscard]] bool alive(Object object) const { return handles_.contains(object); }
    [[nodiscard]] std::size_t size() const { return handles_.size(); }

    /// One of the same type that the object had is removed.
    template <typename Component>
    Component& add(Object object, Component component) {
        handles_.check(object, "game object");
        return store<Component>().add(object, std::move(component));
    }

    /// It is destroyed when `kill` would destroy it.
    template <typename Component>
    void remove(Object object) {
        store<Component>().detach(object);
    }

    /// Null if the object is dead or has none.
    template <typename Component>
    [[nodiscard]] Component* find(Object object) {
        return find_component<Component>(object);
    }
    template <typename Component>
    [[nodiscard]] const Component* find(Object object) const {
        return find_component<Component>(object);
    }

    /// Throws if the object is dead or has none.
    template <typename Component>
    [[nodiscard]] Component& get(Object object) {
        return get_component<Component>(object);
    }
    template <typename Component>
    [[nodiscard]] const Component& get(Object object) const {
        return get_component<Component>(object);
    }

    /// How many objects have one.
    template <typename Component>
    [[nodiscard]] std::size_t count() const {
        const auto* found = find_store<Component>();
        return found != nullptr ? found->size() : 0;
    }

    /// Calls `visit(object, first, others...)` for each object that has all those components, in an
    /// order that is the same in every run. It leaves out those that get their `First` meanwhile.
    template <typename First, typename... Others, typename Visit>
    void each(Visit&& visit) {
        auto& firsts = store<First>();
        const Visiting visiting(*this);
        firsts.each([&](Object object, std::uint32_t slot) {
            if (((find<Others>(object) != nullptr) && ...)) {
                visit(object, *firsts.at(slot), get<Others>(object)...);
            }
        });
    }

    /// From then on, `handler` is called for every `Message` to an object that has a `Component`.
    /// Handlers run in the order in which they were added. A message is any type.
    template <typename Component, typename Message>
    void on(std::function<void(Object self, Component&, const Message&)> handler) {
        check_handler(static_cast<bool>(handler));
        auto& components = store<Component>();
        auto call = [&components, handler = std::move(handler)](Object self, std::uint32_t slot,
                                                                const void* message) {
            handler(self, *components.at(slot), *static_cast<const Message*>(message));
        };
        handlers_.push_back({&detail::type_tag<Message>, &components, std::move(call)});
    }

    /// Delivers at once, and returns whether any handler took it.
    template <typename Message>
    bool send(Object object, const Message& message) {
        return deliver(object, &detail::type_tag<Message>, &message);
    }

    /// To all objects. One handler has been through all of them before the next begins.
    template <typename Message>
    void broadcast(const Message& message) {
        deliver_to_all(&detail::type_tag<Message>, &message);
    }

    /// These broadcast their argument, and then destroy what was killed or removed.
    void tick(const Tick& tick);
    void frame(const Frame& frame);

private:
    struct Handler {
        const char* message_type;
        const detail::ComponentSlots* components;
        std::function<void(Object, std::uint32_t slot, const void* message)> call;
    };

    // Nothing is destroyed while one of these lives.
    class Visiting {
    public:
        explicit Visiting(Objects& objects) : visits_(++objects.visits_) {}
        Visiting(const Visiting&) = delete;
        Visiting& operator=(const Visiting&) = delete;
        ~Visiting() { --visits_; }

    private:
        int& visits_;
    };

    template <typename Component>
    [[nodiscard]] detail::ComponentStore<Component>* find_store() const {
        static_assert(std::is_same_v<Component, std::remove_cvref_t<Component>>,
                      "name a component by its plain type");
        return static_cast<detail::ComponentStore<Component>*>(
            find_slots(&detail::type_tag<Component>));
    }

    template <typename Component>
    [[nodiscard]] detail::ComponentStore<Component>& store() {
        if (auto* found = find_store<Component>()) {
            return *found;
        }
        return static_cast<detail::ComponentStore<Component>&>(
            *stores_.emplace_back(std::make_unique<detail::ComponentStore<Component>>()));
    }

    template <typename Component>
    [[nodiscard]] Component* find_component(Object object) const {
        auto* found = find_store<Component>();
        return found != nullptr ? found->at(found->slot_of(object)) : nullptr;
    }

    template <typename Component>
    [[nodiscard]] Component& get_component(Object object) const {
        auto* component = find_component<Component>(object);
        if (component == nullptr) {
            throw_missing(object);
        }
        return *component;
    }

    [[nodiscard]] detail::ComponentSlots* find_slots(const char* type) const;
    [[noreturn]] void throw_missing(Object object) const;
    static void check_handler(bool is_callable);
    bool deliver(Object object, const char* type, const void* message);
    void deliver_to_all(const char* type, const void* message);
    void sweep();

    xcore::HandlePool<ObjectTag> handles_;
    std::vector<std::unique_ptr<detail::ComponentSlots>> stores_;
    std::deque<Handler> handlers_;  // One that is running may add another.
    int visits_ = 0;
};

}  // namespace xgame
