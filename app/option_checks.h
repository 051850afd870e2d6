#pragma once

#include "core/base/text.h"

#include <CLI/CLI.hpp>

#include <cmath>

namespace meristem {

/// Reads a decimal whole number. CLI11 alone would take 010 for octal, and wrap -1 around.
inline CLI::Validator wholeNumber(std::int64_t min, std::int64_t max) {
    return {[=](std::string& text) {
                const double number = parseNumber(text).value_or(0.5);
                if (number != std::round(number) || number < static_cast<double>(min) ||
                    number > static_cast<double>(max))
                    return fmt::format("'{}' is not a whole number from {} to {}", text, min, max);
                text = fmt::to_string(static_cast<std::int64_t>(number));
                return std::string();
            },
            ""};
}

/// CLI11 alone would take nan and 0x10, and not say what is wrong with 1,5.
inline CLI::Validator decimalNumber() {
    return {[](const std::string& text) {
                const Result<double> number = parseNumber(text);
                return number ? std::string() : number.error().message;
            },
            ""};
}

} // namespace meristem
