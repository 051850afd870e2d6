#pragma once

#include "core/base/error.h"

#include <array>
#include <limits>
#include <vector>

namespace meristem::arbaro {

/// One of a species' numbers, under Arbaro's name and with its default.
struct Setting {
    std::string name;
    double usual = 0;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool whole = false;

    double value = usual;
    /// No line if the file leaves it out.
    Place place;
    /// So that what the plant has no use for can be pointed out.
    bool used = false;

    double take() {
        used = true;
        return value;
    }
};

/// Deeper levels repeat the last.
inline constexpr int describedLevels = 4;

struct LevelSettings {
    explicit LevelSettings(int level);

    Setting length, lengthV, taper;
    Setting segSplits, splitAngle, splitAngleV;
    Setting curveRes, curve, curveV, curveBack;
    Setting downAngle, downAngleV, rotate, rotateV, branches, branchDist;
};

struct Species {
    static constexpr double any = std::numeric_limits<double>::infinity();

    Setting shape{"Shape", 0, 0, 8, true};
    Setting levels{"Levels", 3, 1, 9, true};
    Setting scale{"Scale", 10, 1e-6, 1e4};
    Setting scaleV{"ScaleV", 0, 0, 1e4};
    Setting baseSize{"BaseSize", 0.25, 0, 1};
    Setting baseSplits{"0BaseSplits", 0, 0, 1000, true};
    Setting ratio{"Ratio", 0.05, 1e-6};
    Setting ratioPower{"RatioPower", 1};
    Setting flare{"Flare", 0.5, -1};
    Setting lobes{"Lobes", 0, 0, any, true};
    Setting lobeDepth{"LobeDepth", 0, 0};
    Setting trunkScale{"0Scale", 1, 1e-6};
    Setting trunkScaleV{"0ScaleV", 0, 0};
    Setting smooth{"Smooth", 0.5, 0, 1};
    Setting attractionUp{"AttractionUp"};

    Setting leaves{"Leaves", 0, -1e6, 1e6, true};
    Setting leafScale{"LeafScale", 0.2, 1e-6};
    Setting leafScaleX{"LeafScaleX", 0.5, 1e-6};
    Setting leafBend{"LeafBend", 0.3, 0, 1};
    Setting leafStemLen{"LeafStemLen", 0.5};
    Setting leafDistrib{"LeafDistrib", 4, 0, 8, true};
    Setting leafQuality{"LeafQuality", 1, 1e-6, 1};
    std::string leafShape = "0";
    Place leafShapePlace;

    Setting pruneRatio{"PruneRatio", 0, 0, 1};
    Setting pruneWidth{"PruneWidth", 0.5, 0, 1};
    Setting pruneWidthPeak{"PruneWidthPeak", 0.5, 0, 1};
    Setting prunePowerLow{"PrunePowerLow", 0.5, 0};
    Setting prunePowerHigh{"PrunePowerHigh", 0.5, 0};

    std::array<LevelSettings, describedLevels> level{LevelSettings(0), LevelSettings(1), LevelSettings(2),
                                                     LevelSettings(3)};

    [[nodiscard]] std::vector<Setting*> settings();
};

/// Reads Arbaro's XML. What is odd but harmless goes to `notes`. Places have no file.
Result<Species> readSpecies(std::string_view text, std::vector<Error>& notes);

} // namespace meristem::arbaro
