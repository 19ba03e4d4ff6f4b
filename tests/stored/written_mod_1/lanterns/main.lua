---@class Lantern
---@field oil number

component("lantern", { oil = 1.0 })
