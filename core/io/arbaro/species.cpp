#include "core/io/arbaro/species.h"

#include "core/base/text.h"

#include <QXmlStreamReader>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace meristem::arbaro {
namespace {

constexpr std::size_t mostFaults = 12;
constexpr qsizetype longestQuote = 60;

std::string quoted(QStringView text) {
    return text.trimmed().left(longestQuote).toString().toStdString();
}

Result<> setNumber(Setting& setting, std::string_view text) {
    const Result<double> number = parseNumber(text);
    if (!number)
        return fail({}, "{}: {}", setting.name, number.error().message);
    if (setting.whole && *number != std::floor(*number))
        return fail({}, "{} must be a whole number, not {}", setting.name, *number);
    if (*number < setting.min)
        return fail({}, "{} must be at least {}, not {}", setting.name, setting.min, *number);
    if (*number > setting.max)
        return fail({}, "{} must be at most {}, not {}", setting.name, setting.max, *number);
    setting.value = *number;
    return {};
}

class Reader {
public:
    Reader(std::string_view text, std::vector<Error>& notes) : m_notes(notes) {
        // XML allows nothing before its declaration, but pasted text often starts with an empty line.
        const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
        m_skippedLines = static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
        m_text = QString::fromUtf8(text.substr(start));
    }

    Result<Species> read() {
        if (m_text.isEmpty())
            return fail({}, "it is empty");
        QXmlStreamReader xml(m_text);
        while (!xml.atEnd() && m_faults.size() < mostFaults) {
            xml.readNext();
            const Place place{.line = static_cast<int>(xml.lineNumber()) + m_skippedLines,
                              .column = std::max(static_cast<int>(xml.columnNumber()), 1)};
            if (xml.hasError())
                m_faults.push_back(
                    {"this is not well-formed XML. " + xml.errorString().toStdString(), place});
            else if (xml.isStartElement() && m_elements++ == 0 && !isNamed(xml, "arbaro") &&
                     !isNamed(xml, "species"))
                return fail(place, "this is not an Arbaro species: it starts with <{}>, not <arbaro>",
                            quoted(xml.name()));
            else if (const Result<> taken = take(xml, place); !taken)
                m_faults.push_back({taken.error().message, place});
        }
        if (m_faults.empty() && m_speciesSeen == 0 && m_parametersSeen == 0)
            return fail({}, "it holds no <species>");
        if (m_faults.empty())
            return std::move(m_species);
        Error all = m_faults.front();
        for (const Error& fault : std::span(m_faults).subspan(1))
            all.message += "\n" + fault.text();
        return fail(all);
    }

private:
    static bool isNamed(const QXmlStreamReader& xml, std::string_view name) {
        return sameWord(quoted(xml.name()), name);
    }

    Result<> take(const QXmlStreamReader& xml, const Place& place) {
        if (xml.isCharacters() && !xml.text().trimmed().isEmpty())
            note({fmt::format("the text '{}' is in no parameter, and has no effect", quoted(xml.text())),
                  place});
        if (!xml.isStartElement() || isNamed(xml, "arbaro"))
            return {};
        if (isNamed(xml, "species"))
            return m_speciesSeen++ == 0 ? Result<>()
                                        : fail({}, "this is a second <species>. Give each a file of its own");
        if (!isNamed(xml, "param"))
            return fail({}, "unknown element <{}>. A species holds only <param>", quoted(xml.name()));

        ++m_parametersSeen;
        std::optional<std::string> name;
        std::optional<std::string> value;
        for (const QXmlStreamAttribute& attribute : xml.attributes())
            if (const std::string key = quoted(attribute.name()); sameWord(key, "name"))
                name = quoted(attribute.value());
            else if (sameWord(key, "value"))
                value = attribute.value().trimmed().toString().toStdString();
            else
                note({fmt::format("the attribute '{}' has no effect", key), place});
        if (!name)
            return fail({}, "this <param> has no name");
        return value ? set(*name, *value, place) : fail({}, "{} has no value", *name);
    }

    Result<> set(const std::string& name, const std::string& value, const Place& place) {
        const auto claim = [&](Place& known) {
            if (known.line > 0)
                note(
                    {fmt::format("{} is also on line {}. This later value counts", name, known.line), place});
            known = place;
        };
        if (sameWord(name, "Species"))
            return {};
        if (sameWord(name, "LeafShape")) {
            claim(m_species.leafShapePlace);
            m_species.leafShape = lowerCase(value);
            return {};
        }
        std::vector<std::string> names{"LeafShape"};
        for (Setting* setting : m_species.settings()) {
            if (sameWord(name, setting->name)) {
                claim(setting->place);
                return setNumber(*setting, value);
            }
            names.push_back(setting->name);
        }
        if (!name.empty() && name[0] >= '0' + describedLevels && name[0] <= '9')
            return fail(
                {}, "unknown parameter '{}'. Levels are numbered from 0 to 3, and deeper ones repeat level 3",
                name);
        // A list of all ninety would bury the fault.
        const std::string advice = suggestion(name, names);
        return fail({}, "unknown parameter '{}'{}", name, advice.ends_with('?') ? ". " + advice : "");
    }

    void note(Error note) {
        if (m_notes.size() < mostFaults)
            m_notes.push_back(std::move(note));
        else if (m_notes.size() == mostFaults)
            m_notes.push_back({"there is more of the kind from here on", note.place});
    }

    std::vector<Error>& m_notes;
    std::vector<Error> m_faults;
    QString m_text;
    int m_skippedLines = 0;
    int m_elements = 0;
    int m_speciesSeen = 0;
    int m_parametersSeen = 0;
    Species m_species;
};

Setting ofLevel(int level, std::array<double, describedLevels> usual, const Setting& kind) {
    return {fmt::format("{}{}", level, kind.name), usual.at(level), kind.min, kind.max, kind.whole};
}

} // namespace

LevelSettings::LevelSettings(int level)
    : length(ofLevel(level, {1, 0.5, 0.5, 0.5}, {.name = "Length", .min = 1e-7})),
      lengthV(ofLevel(level, {}, {.name = "LengthV", .min = 0})),
      taper(ofLevel(level, {1, 1, 1, 1}, {.name = "Taper", .min = 0, .max = 3})),
      segSplits(ofLevel(level, {}, {.name = "SegSplits", .min = 0, .max = 1000})),
      splitAngle(ofLevel(level, {}, {.name = "SplitAngle", .min = 0, .max = 180})),
      splitAngleV(ofLevel(level, {}, {.name = "SplitAngleV", .min = 0, .max = 180})),
      curveRes(ofLevel(level, {3, 3, 1, 1}, {.name = "CurveRes", .min = 1, .max = 1000, .whole = true})),
      curve(ofLevel(level, {}, {.name = "Curve"})),
      curveV(ofLevel(level, {}, {.name = "CurveV", .min = -90})),
      curveBack(ofLevel(level, {}, {.name = "CurveBack"})),
      downAngle(ofLevel(level, {0, 30, 30, 30}, {.name = "DownAngle", .min = -180, .max = 180})),
      downAngleV(ofLevel(level, {}, {.name = "DownAngleV", .min = -180, .max = 180})),
      rotate(ofLevel(level, {0, 120, 120, 120}, {.name = "Rotate", .min = -360, .max = 360})),
      rotateV(ofLevel(level, {}, {.name = "RotateV", .min = -360, .max = 360})),
      branches(ofLevel(level, {1, 10, 5, 5}, {.name = "Branches", .min = 0, .max = 1e6, .whole = true})),
      branchDist(ofLevel(level, {0, 1, 1, 1}, {.name = "BranchDist", .min = 0, .max = 1})) {}

std::vector<Setting*> Species::settings() {
    std::vector<Setting*> all{&shape,         &levels,        &scale,       &scaleV,     &baseSize,
                              &baseSplits,    &ratio,         &ratioPower,  &flare,      &lobes,
                              &lobeDepth,     &trunkScale,    &trunkScaleV, &smooth,     &attractionUp,
                              &leaves,        &leafScale,     &leafScaleX,  &leafBend,   &leafStemLen,
                              &leafDistrib,   &leafQuality,   &pruneRatio,  &pruneWidth, &pruneWidthPeak,
                              &prunePowerLow, &prunePowerHigh};
    for (LevelSettings& of : level)
        all.insert(all.end(),
                   {&of.length, &of.lengthV, &of.taper, &of.segSplits, &of.splitAngle, &of.splitAngleV,
                    &of.curveRes, &of.curve, &of.curveV, &of.curveBack, &of.downAngle, &of.downAngleV,
                    &of.rotate, &of.rotateV, &of.branches, &of.branchDist});
    return all;
}

Result<Species> readSpecies(std::string_view text, std::vector<Error>& notes) {
    return Reader(text, notes).read();
}

} // namespace meristem::arbaro
