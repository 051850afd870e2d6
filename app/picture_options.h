#pragma once

#include "app/option_checks.h"
#include "core/trace/picture.h"

namespace meristem {

inline void addPictureOptions(CLI::App& command, PictureSettings& settings) {
    command
        .add_option_function<std::string>(
            "--size",
            [&](const std::string& text) {
                std::vector<std::string> sides = CLI::detail::split(CLI::detail::to_lower(text), 'x');
                if (sides.size() != 2 || !std::ranges::all_of(sides, [](std::string& side) {
                        return wholeNumber(1, longestPictureSide)(side).empty();
                    }))
                    throw CLI::ValidationError(
                        "--size", fmt::format("'{}' is not a size such as 800x600, with sides from 1 to {}",
                                              text, longestPictureSide));
                settings.size = {std::stoi(sides[0]), std::stoi(sides[1])};
            },
            "The picture's width and height in pixels (800x800)")
        ->type_name("WxH");
    command.add_option("--samples", settings.samples, "Paths of light for each pixel; more is smoother (32)")
        ->transform(wholeNumber(1, mostSamples))
        ->type_name("N");

    const auto addNumber = [&](const std::string& name, float& value, const std::string& help, double min,
                               double max) {
        return command.add_option(name, value, fmt::format("{} ({})", help, value))
            ->check(decimalNumber())
            ->check(CLI::Range(min, max).description(""))
            ->type_name("DEGREES");
    };
    addNumber("--azimuth", settings.framing.azimuth, "The side to look from; 0 is the front", -360, 360);
    addNumber("--elevation", settings.framing.elevation, "How steeply to look down", -90, 90);
    addNumber("--zoom", settings.framing.zoom, "Come this many times closer", 0.01, 1000)->type_name("TIMES");
    command
        .add_option_function<std::array<float, 3>>(
            "--target",
            [&](const std::array<float, 3>& point) {
                settings.framing.target = {point[0], point[1], point[2]};
            },
            "The point to look at, in metres")
        ->delimiter(',')
        ->check(decimalNumber())
        ->check(CLI::Range(-1e5, 1e5).description(""))
        ->type_name("X,Y,Z");
    addNumber("--sun-direction", settings.sunDirection, "The side that the sun shines from", -360, 360);
    addNumber("--sun-height", settings.sunHeight, "The sun's height above the horizon", 0, 90);
    command.add_flag("--transparent", settings.transparent, "Show only the plant");
    command.add_flag_callback(
        "--no-ground", [&] { settings.ground = false; }, "Leave the ground out");
}

} // namespace meristem
