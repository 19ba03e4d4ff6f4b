#pragma once

#include <xgame/detail/component_store.hpp>
#include <xgame/fixed_step.hpp>
#include <xgame/object.hpp>

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>
#include <xcore/fields/any.hpp>

#include <functional>
#include <unordered_map>

namespace xcore {
struct References;
}

namespace xgame {

/// Keeps a listener listening. Drop it to stop that. It may outlive what it listens to.
using Subscription = std::shared_ptr<const void>;

/// What `Objects::get` throws for an object that is dead or lacks the component.
struct MissingComponent : xcore::Error {
    MissingComponent(const xcore::Error& error, Object owner) : Error(error), object(owner) {}

    Object object;
};

/// Finds the components of one named type faster than `Objects::read` and `edit` do. It is valid
/// for as long as its `Objects`, and finds none once its type has been replaced.
class AnyComponents {
public:
    /// These two return null if the object is dead or has none.
    [[nodiscard]] const void* read(Object object) const {
        return store_->address(store_->slot_of(object));
    }
    [[nodiscard]] void* edit(Object object) const {
        const std::uint32_t slot = store_->slot_of(object);
        store_->lend(slot);
        return store_->address(slot);
    }
    /// Returns a number that is new each time that the object gets one, or 0 if it has none.
    [[nodiscard]] std::uint64_t attachment(Object object) const {
        return store_->attachment_of(object);
    }
    [[nodiscard]] const xcore::Type& type() const { return *store_->type; }
    [[nodiscard]] std::size_t size() const { return store_->size(); }

private:
    friend class Objects;

    explicit AnyComponents(detail::ComponentSlots& store) : store_(&store) {}

    detail::ComponentSlots* store_;
};

/// The things in a game. Each is an `Object` handle with components, which are any movable types,
/// one of each. Every call may be made from a handler, from `each` and from a component's
/// destructor. A component stays at one address until it is destroyed.
///
/// Outliving what one points at is normal in a game, so only `add` and `get` throw for a dead
/// object.
///
/// To only read a component, name it as `const`, as in `get<const Health>`. A `ChangeTracker`
/// looks only at the components that were ever asked for without that.
class Objects {
public:
    Objects();
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects();

    template <typename... Components>
    Object spawn(Components... components) {
        const Object object = spawn_with_id(next_id_);
        (store<Components>().add(object, std::move(components)), ...);
        return object;
    }

    /// It is dead at once, and gets no more messages. Its components are destroyed at the end of
    /// this `tick` or `frame`, or else of the next, and references to them hold until then.
    void kill(Object object);
    /// Kills every object and calls `sweep`.
    void clear();
    [[nodiscard]] bool alive(Object object) const { return handles_.contains(object); }
    [[nodiscard]] std::size_t size() const { return handles_.size(); }
    /// Returns the living objects, in the order of their ids.
    [[nodiscard]] std::vector<Object> all() const;

    /// One of the same type that the object had is removed.
    template <typename Component>
    Component& add(Object object, Component component) {
        handles_.check(object, "game object");
        auto& components = store<Component>();
        return *components.template give<Component>(components.add(object, std::move(component)));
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
        return find_component<const Component>(object);
    }

    /// Throws if the object is dead or has none.
    template <typename Component>
    [[nodiscard]] Component& get(Object object) {
        return get_component<Component>(object);
    }
    template <typename Component>
    [[nodiscard]] const Component& get(Object object) const {
        return get_component<const Component>(object);
    }

    /// How many objects have one.
    template <typename Component>
    [[nodiscard]] std::size_t count() const {
        const auto* found = find_store<Component>();
        return found != nullptr ? found->size() : 0;
    }

    /// Returns the object that has had a `Component` for longest, or null. That suits one of which
    /// a game has only one, such as its score.
    template <typename Component>
    [[nodiscard]] Object first() const {
        return first_in(find_store<Component>());
    }

    /// Calls `visit(object, first, others...)` for each object that has all those components, in
    /// the order in which they got their `First`. It leaves out those that get it meanwhile.
    template <typename First, typename... Others, typename Visit>
    void each(Visit&& visit) {
        auto& firsts = store<First>();
        const Visiting visiting(*this);
        firsts.each([&](Object object, std::uint32_t slot) {
            if (((find<const Others>(object) != nullptr) && ...)) {
                visit(object, *firsts.template give<First>(slot), get<Others>(object)...);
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
            handler(self, *components.template give<Component>(slot),
                    *static_cast<const Message*>(message));
        };
        handlers_[detail::type_number<Message>()].push_back({&components, std::move(call)});
    }

    /// Delivers at once, and returns whether any handler took it.
    template <typename Message>
    bool send(Object object, const Message& message) {
        return deliver(object, detail::type_number<Message>(), &message);
    }

    /// To all objects. One handler has been through all of them before the next begins.
    template <typename Message>
    void broadcast(const Message& message) {
        deliver_to_all(detail::type_number<Message>(), &message);
    }

    /// Is shown what a handler has thrown for an object. If it returns true, the error goes no
    /// further, and the delivery goes on.
    using Catcher = std::function<bool(Object self, const std::exception& error)>;
    /// Sets the one catcher. Without one, a handler's error leaves `send`, `broadcast` or `tick`.
    [[nodiscard]] Subscription catch_errors(Catcher catcher);

    /// These broadcast their argument, and then call `sweep`.
    void tick(const Tick& tick);
    void frame(const Frame& frame);
    /// Destroys what was killed or removed. Inside a handler or `each` it does nothing.
    void sweep();
    /// Returns whether this call comes from inside a handler, `each` or `sweep`.
    [[nodiscard]] bool is_busy() const { return visits_ > 0; }

    // Ids.

    /// Returns 0 for a dead object.
    [[nodiscard]] ObjectId id_of(Object object) const;
    /// Returns null if no living object has the id.
    [[nodiscard]] Object with_id(ObjectId id) const;
    /// Makes an object with no components, as a loader does. Throws if the id is 0 or in use.
    Object spawn_with_id(ObjectId id);
    /// Returns the id that the next object will get.
    [[nodiscard]] ObjectId next_id() const { return next_id_; }
    /// Throws unless it is above the id of every living object.
    void set_next_id(ObjectId id);
    /// Returns what converts references to ids and back, for `xcore::Conversion`. A reference to a
    /// dead object becomes 0. That and an unknown id become a handle that is dead, but not null.
    [[nodiscard]] const xcore::References& references() const { return *references_; }

    // Named types, for files, scripts and tools.

    /// Makes these types of component known by the names in their field tables. Throws if one has
    /// no name, or the name of another. Adding a type again does nothing.
    template <typename... Components>
    void add_types() {
        (name_store(store<Components>(), xcore::type_of<Components>()), ...);
    }
    /// Declares that saves leave these types out. They need no field table.
    template <typename... Components>
    void add_transient_types() {
        ((store<Components>().is_transient = true), ...);
    }
    /// Adds a type from `xcore::define_type`. If another such type has its name, it takes that
    /// one's place, and each component keeps the fields that still fit. Throws if a C++ type has
    /// the name, or if it would replace a type while `is_busy`.
    void add_defined_type(const xcore::Type& type);
    /// Returns a number that changes whenever a type is added or replaced.
    [[nodiscard]] std::uint64_t types_revision() const { return types_revision_; }
    /// Returns the named types, in the order in which they were added.
    [[nodiscard]] std::span<const xcore::Type* const> types() const { return types_; }
    /// Returns null if no type has the name.
    [[nodiscard]] const xcore::Type* find_type(std::string_view name) const;
    /// As `find_type`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] const xcore::Type& type(std::string_view name) const;
    /// Throws an `Error` that gives the C++ name of a type that an object has, if that type is
    /// neither named nor transient, so that a save would lose it.
    void check_types_are_named() const;

    // Each of these throws unless the type is a named one.

    [[nodiscard]] bool is_transient(const xcore::Type& type) const;
    /// Returns null if the object is dead or has none.
    [[nodiscard]] xcore::ConstAnyRef read(Object object, const xcore::Type& type) const;
    [[nodiscard]] xcore::AnyRef edit(Object object, const xcore::Type& type);
    /// Gives the object a component, which is moved from where `component` points.
    void move_in(Object object, xcore::AnyRef component);
    void remove(Object object, const xcore::Type& type);
    /// Returns the objects that have one, in the order of `each`.
    [[nodiscard]] std::vector<Object> owners_of(const xcore::Type& type) const;
    /// Returns the object's components of named types, in the order of `types`.
    [[nodiscard]] std::vector<xcore::ConstAnyRef> components_of(Object object) const;
    [[nodiscard]] AnyComponents components(const xcore::Type& type);
    /// Calls `visit` for each object that has one, as `each` does.
    void each_owner(const xcore::Type& type, const std::function<void(Object)>& visit);

    // Named messages, for scripts and tools.

    /// Is told the object that a message was sent to, or null if it was broadcast.
    using Listener = std::function<void(Object receiver, xcore::ConstAnyRef message)>;

    /// Makes these types of message known by the names in their field tables. Throws if one has no
    /// name, or the name of another. Adding a type again does nothing.
    template <typename... Messages>
    void add_messages() {
        (name_message(detail::type_number<Messages>(), xcore::type_of<Messages>()), ...);
    }
    /// Adds a type from `xcore::define_type`, in place of another such type that has its name.
    void add_defined_message(const xcore::Type& type);
    [[nodiscard]] std::span<const xcore::Type* const> messages() const { return messages_; }
    /// Returns null if no type of message has the name.
    [[nodiscard]] const xcore::Type* find_message(std::string_view name) const;
    /// As `find_message`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] const xcore::Type& message(std::string_view name) const;
    /// Sends a named message as `send` does, or broadcasts it if the object is null.
    void send_any(Object object, xcore::ConstAnyRef message);
    /// Calls `listener` for every named message, after the handlers, unless the receiver is dead.
    [[nodiscard]] Subscription listen(Listener listener);

private:
    friend class AnyChangeTracker;

    struct Handler {
        const detail::ComponentSlots* components;
        std::function<void(Object, std::uint32_t slot, const void* message)> call;
    };

    struct Identity {
        ObjectId id = 0;
        Object object{};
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
    using Store = detail::ComponentStore<std::remove_const_t<Component>>;

    template <typename Component>
    [[nodiscard]] Store<Component>* find_store() const {
        static_assert(!std::is_reference_v<Component>, "name a component by its plain type");
        const std::size_t number = detail::type_number<std::remove_const_t<Component>>();
        return number < store_by_number_.size()
                   ? static_cast<Store<Component>*>(store_by_number_[number])
                   : nullptr;
    }

    template <typename Component>
    [[nodiscard]] Store<Component>& store() {
        if (auto* found = find_store<Component>()) {
            return *found;
        }
        return static_cast<Store<Component>&>(
            add_store(detail::type_number<std::remove_const_t<Component>>(),
                      std::make_unique<Store<Component>>()));
    }

    template <typename Component>
    [[nodiscard]] Component* find_component(Object object) const {
        auto* found = find_store<Component>();
        return found != nullptr ? found->template give<Component>(found->slot_of(object)) : nullptr;
    }

    template <typename Component>
    [[nodiscard]] Component& get_component(Object object) const {
        auto* component = find_component<Component>(object);
        if (component == nullptr) {
            throw_missing(object);
        }
        return *component;
    }

    detail::ComponentSlots& add_store(std::size_t number,
                                      std::unique_ptr<detail::ComponentSlots> store);
    void name_store(detail::ComponentSlots& store, const xcore::Type& type);
    void name_message(std::optional<std::size_t> number, const xcore::Type& type);
    void tell_listeners(Object object, std::size_t number, const void* message);
    void tell_listeners(Object object, xcore::ConstAnyRef message);
    [[nodiscard]] detail::ComponentSlots& named_store(const xcore::Type& type) const;
    [[nodiscard]] static Object first_in(const detail::ComponentSlots* store);
    [[noreturn]] void throw_missing(Object object) const;
    static void check_handler(bool is_callable);
    void call(const Handler& handler, Object self, std::uint32_t slot, const void* message);
    bool deliver(Object object, std::size_t type, const void* message);
    void deliver_to_all(std::size_t type, const void* message);
    void forget_dead_ids();

    xcore::HandlePool<ObjectTag> handles_;
    std::vector<ObjectId> id_by_index_;
    std::vector<Identity> identities_;  // Sorted by id. Some are of dead objects.
    ObjectId next_id_ = 1;
    std::unique_ptr<const xcore::References> references_;

    std::vector<std::unique_ptr<detail::ComponentSlots>> stores_;
    std::vector<detail::ComponentSlots*> store_by_number_;
    std::vector<const xcore::Type*> types_;
    xcore::detail::NameIndex type_names_;
    std::unordered_map<const xcore::Type*, detail::ComponentSlots*> store_by_type_;
    std::uint64_t types_revision_ = 0;

    std::vector<const xcore::Type*> messages_;
    xcore::detail::NameIndex message_names_;
    std::vector<const xcore::Type*> message_by_number_;
    std::unordered_map<const xcore::Type*, std::size_t> message_numbers_;  // Of the C++ types.
    std::vector<std::weak_ptr<const Listener>> listeners_;

    // By the number of the message's type. One that is running may add another.
    std::unordered_map<std::size_t, std::deque<Handler>> handlers_;
    std::weak_ptr<const Catcher> catcher_;
    int visits_ = 0;
};

}  // namespace xgame
