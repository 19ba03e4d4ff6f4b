-- Every sound of the game, made from notes. A pitch counts semitones, and 60 is middle C.

---Returns notes that are played one after another.
---@param pitches integer[]
---@param step number The seconds from one to the next.
---@param wave "bell"|"saw"|"triangle"
---@return table[]
local function run_of(pitches, step, wave)
    local notes = {}
    for index, pitch in ipairs(pitches) do
        notes[index] = { wave = wave, pitch = pitch, at = (index - 1) * step, seconds = 6 * step, volume = 0.25 }
    end
    return notes
end

sound.compose("swing", { { wave = "noise", pitch = 80, slide = 24, attack = 0.06, seconds = 0.2, volume = 0.2 } })
sound.compose("dash", { { wave = "noise", pitch = 96, slide = -30, attack = 0.03, seconds = 0.3, volume = 0.25 } })
sound.compose("hit", {
    { wave = "sine", pitch = 55, slide = -20, seconds = 0.16, volume = 0.8 },
    { wave = "noise", pitch = 100, seconds = 0.07 },
})
sound.compose("pop", { { wave = "square", pitch = 62, slide = 20, seconds = 0.14, volume = 0.2 } })
sound.compose("growl", { { wave = "saw", pitch = 38, slide = 6, attack = 0.15, seconds = 0.45 } })
sound.compose("hurt", { { wave = "saw", pitch = 57, slide = -14, seconds = 0.35, volume = 0.6 } })
sound.compose("hiss", { { wave = "noise", pitch = 118, slide = -12, seconds = 0.5, volume = 0.2 } })
sound.compose("boom", {
    { wave = "sine", pitch = 45, slide = -22, seconds = 0.8, volume = 1 },
    { wave = "noise", pitch = 78, slide = -40, seconds = 1.1, volume = 0.7 },
})
sound.compose("click", { { wave = "triangle", pitch = 81, seconds = 0.06, volume = 0.2 } })
sound.compose("ember", run_of({ 81, 88 }, 0.05, "bell"))
sound.compose("feed", run_of({ 69, 74 }, 0.06, "bell"), { echo = 0.2 })
sound.compose("heal", run_of({ 74, 78, 81, 86 }, 0.06, "triangle"))
sound.compose("horn", run_of({ 45, 45, 52 }, 0.22, "saw"), { echo = 0.35 })
sound.compose("won", run_of({ 62, 66, 69, 74, 69, 74, 78, 81, 86 }, 0.16, "bell"), { echo = 0.4 })
sound.compose("lost", run_of({ 57, 56, 53, 50, 45 }, 0.35, "triangle"), { echo = 0.4 })

local crackle = { { wave = "noise", pitch = 45, attack = 2, seconds = 6, volume = 0.06 } }
for index = 1, 40 do
    local at = index * index * 0.377 % 3 -- Uneven, but the same in every run.
    crackle[#crackle + 1] = { wave = "noise", pitch = 95 + index % 7 * 4, at = at, seconds = 0.02, volume = 0.12 }
end
sound.compose("crackle", crackle, { loop = 3 })

---Composes a loop over D minor, B flat, F and A, with eight beats to each chord.
---@param name string
---@param beat number Its length in seconds.
---@param has_drums boolean
local function compose_music(name, beat, has_drums)
    local notes = {}
    for bar, chord in ipairs({ { 50, 53, 57 }, { 46, 50, 53 }, { 53, 57, 60 }, { 45, 49, 52 } }) do
        local first = (bar - 1) * 8 * beat
        notes[#notes + 1] = { pitch = chord[1], at = first, attack = 3 * beat, seconds = 11 * beat, volume = 0.14 }
        for step, tone in ipairs({ 1, 3, 2, 3, 1, 2, 3, 2 }) do
            local at = first + (step - 1) * beat
            local pitch = chord[tone] + (step % 4 == 1 and 24 or 12)
            notes[#notes + 1] = { wave = "bell", pitch = pitch, at = at, seconds = 3 * beat, volume = 0.09 }
            if has_drums then
                notes[#notes + 1] = { wave = "saw", pitch = chord[1] - 12, at = at, seconds = beat, volume = 0.2 }
                notes[#notes + 1] = step % 2 == 1 and { wave = "sine", pitch = 48, slide = -24, at = at, seconds = 0.2 }
                    or { wave = "noise", pitch = 112, at = at, seconds = 0.09, volume = 0.08 }
            end
        end
    end
    sound.compose(name, notes, { loop = 32 * beat, echo = 0.25 })
end

compose_music("dusk", 0.5, false)
compose_music("battle", 0.25, true)
