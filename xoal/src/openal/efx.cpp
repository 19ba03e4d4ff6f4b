#include "openal/efx.hpp"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/efx.h>

#include <algorithm>

namespace xoal::detail {

Efx::Efx() {
    alGenEffects(1, &reverb_);
    alEffecti(reverb_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(reverb_, AL_REVERB_GAIN, 1.0F);
    alGenAuxiliaryEffectSlots(1, &slot_);
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, AL_FALSE);
}

Efx::~Efx() {
    alDeleteAuxiliaryEffectSlots(1, &slot_);
    alDeleteEffects(1, &reverb_);
}

// The slot is empty until the first room is heard, and so costs nothing in a game without any.
void Efx::set_room(const Room& room) {
    if (room == room_) {
        return;
    }
    room_ = room;
    if (room.volume > 0.0F) {
        alEffectf(reverb_, AL_REVERB_DECAY_TIME,
                  std::clamp(room.decay, AL_REVERB_MIN_DECAY_TIME, AL_REVERB_MAX_DECAY_TIME));
        alEffectf(reverb_, AL_REVERB_DECAY_HFRATIO, 1.0F - 0.85F * room.damping);
        alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(reverb_));
    }
    alAuxiliaryEffectSlotf(slot_, AL_EFFECTSLOT_GAIN, std::min(room.volume, 1.0F));
}

void Efx::route(unsigned source, bool reverberates) const {
    alSource3i(source, AL_AUXILIARY_SEND_FILTER,
               reverberates ? static_cast<ALint>(slot_) : AL_EFFECTSLOT_NULL, 0, AL_FILTER_NULL);
}

}  // namespace xoal::detail
