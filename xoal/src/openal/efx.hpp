#pragma once

namespace xoal::detail {

/// The reverb that the listener hears. The fields are those of `Reverb`.
struct Room {
    float volume = 0.0F;
    float decay = 1.0F;
    float damping = 0.0F;

    friend bool operator==(const Room&, const Room&) = default;
};

/// All use of OpenAL's effects extension, which is one reverb. The device must be current.
class Efx {
public:
    Efx();
    Efx(const Efx&) = delete;
    Efx& operator=(const Efx&) = delete;
    ~Efx();

    void set_room(const Room& room);
    /// Connects a source to the reverb or disconnects it.
    void route(unsigned source, bool reverberates) const;

private:
    unsigned reverb_ = 0;
    unsigned slot_ = 0;
    Room room_;
};

}  // namespace xoal::detail
