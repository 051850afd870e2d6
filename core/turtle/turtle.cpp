#include "core/turtle/turtle.h"

#include "core/base/text.h"
#include "core/math/hash.h"

namespace meristem::turtle {
namespace {

/// Curves such as Gosper's are commonly written with A and B for lines, and no F.
bool lettersAreLines(const Alphabet& alphabet, Notation notation) {
    return notation == Notation::Meristem && std::ranges::none_of(alphabet, [](const Symbol& symbol) {
               return std::u32string_view(U"FGfg~@{").find(symbol.letter) != std::u32string_view::npos;
           });
}

char32_t commandOf(char32_t letter, Notation notation) {
    // Houdini's + turns right, and its & pitches up.
    const std::u32string_view pairs = notation == Notation::Houdini    ? U"+--+&^^&"
                                      : notation == Notation::Meristem ? U"';"
                                                                       : U"";
    for (std::size_t i = 0; i < pairs.size(); i += 2)
        if (pairs[i] == letter)
            return pairs[i + 1];
    return letter;
}

} // namespace

Turtle::Turtle(const Alphabet& alphabet, const Setup& setup, Pen* pen)
    : m_alphabet(alphabet), m_setup(setup), m_view(*setup.view), m_pen(pen) {
    const bool allDraw = lettersAreLines(alphabet, setup.notation);
    m_meanings.reserve(alphabet.size());
    for (const Symbol& symbol : alphabet) {
        const char32_t letter = symbol.letter;
        const std::size_t socket = setup.sockets.find(letter);
        const bool isSocket = socket != std::u32string::npos;
        const bool draws = allDraw && !isSocket && letter < 128 && std::isalnum(static_cast<int>(letter));
        m_meanings.push_back(
            {draws ? U'F' : commandOf(letter, setup.notation), isSocket ? static_cast<int>(socket) : -1});
    }
    restart();
}

void Turtle::restart() {
    m_state = {.frame = {glm::normalize(glm::dquat(m_setup.frame))},
               .step = m_setup.step,
               .scale = m_view.scale,
               .width = static_cast<float>(m_setup.width.value_or(1)),
               .widthIsRelative = !m_setup.width,
               .colour = static_cast<ColourIndex>(m_view.colour),
               .elasticity = static_cast<float>(m_view.elasticity)};
    m_state.lastFrame = m_state.frame;
    setAngle(m_setup.angle);
    for (std::size_t i = 0; i < m_view.tropisms.size(); ++i)
        m_state.elasticities[i] = m_view.tropisms[i].elasticity;
    m_stack.clear();
    m_outerScales.clear();
    m_prefix = Prefix::None;
    m_openPolygons = m_cutDepth = 0;
}

glm::dvec3 Turtle::answer(char32_t letter) const {
    const Frame& frame = m_state.frame;
    return letter == 'H'   ? frame.heading()
           : letter == 'L' ? frame.left()
           : letter == 'U' ? frame.up()
                           : m_state.position;
}

void Turtle::read(Kind kind, std::span<const float> parameters, const Lineage& lineage) {
    const Meaning meaning = m_meanings[kind];
    if (m_cutDepth > 0) {
        m_cutDepth += meaning.command == '[' ? 1 : 0;
        if (meaning.command != ']' || --m_cutDepth > 0)
            return;
    }
    m_letter = m_alphabet[kind].letter;
    m_parameters = parameters;
    m_lineage = lineage;
    // A bracket is never part of a command, or one stray @ would unbalance the rest.
    if (const Prefix prefix = std::exchange(m_prefix, Prefix::None);
        prefix != Prefix::None && m_letter != '[' && m_letter != ']')
        return obeyPrefixed(prefix, m_letter, meaning.socket);
    if (meaning.socket >= 0 && m_pen)
        m_pen->addBud(m_state, meaning.socket, argument(0, 1), m_lineage);
    if (m_setup.notation != Notation::Houdini || !obeyHoudini(m_letter))
        obey(meaning.command);
}

void Turtle::obey(char32_t command) {
    Frame& frame = m_state.frame;
    switch (command) {
    case 'F':
    case 'G':
    case 'f':
    case 'g':
        return move(command);
    case '+':
        return frame.yaw(turnArgument());
    case '-':
        return frame.yaw(-turnArgument());
    case '&':
        return frame.pitch(turnArgument());
    case '^':
        return frame.pitch(-turnArgument());
    case '/':
        return frame.roll(turnArgument());
    case '\\':
        return frame.roll(-turnArgument());
    case '|':
        return frame.yaw(m_lineage.growth < 1 && m_openPolygons == 0 ? Turn::ofDegrees(eased(0, 180))
                                                                     : halfCircle);
    case '[':
        return open();
    case ']':
        return close();
    case '{':
        return openShape();
    case '}':
        return closeShape();
    case '.':
        if (m_pen && m_openPolygons > 0)
            m_pen->addCorner(m_state);
        else if (m_pen && m_state.spline != Spline::None)
            m_pen->addStation(m_state, wholeArgument(0, 1, mostRings, m_state.rings), m_lineage);
        return;
    case '!':
        return changeWidth(-1);
    case '#':
        return changeWidth(1);
    case ';':
        return changeColour(1);
    case ',':
        return changeColour(-1);
    case '_':
        m_state.elasticity = static_cast<float>(
            eased(m_state.elasticity, argument(0, m_state.elasticity + m_view.elasticityStep)));
        return;
    case '$':
        return m_setup.notation == Notation::Cpfg ? leaveSubsystem() : frame.level();
    case '%':
        m_cutDepth = m_view.drawsPastCuts || has(0) ? 0 : 1;
        return;
    case '?':
        if (has(0))
            return enterSubsystem();
        m_prefix = Prefix::Ignored;
        return;
    case '@':
        m_prefix = Prefix::At;
        return;
    case '~':
        m_prefix = Prefix::Surface;
        return;
    default:
        return;
    }
}

double Turtle::argument(std::size_t parameter, double otherwise) {
    if (!has(parameter))
        return otherwise;
    const double value = m_parameters[parameter];
    if (std::isfinite(value))
        return value;
    if (m_pen)
        m_pen->refuse({fmt::format("a parameter of {} is not a number: look for a division by zero, or the "
                                   "root or logarithm of a negative number",
                                   toUtf8({&m_letter, 1}))});
    return 0;
}

int Turtle::wholeArgument(std::size_t parameter, int lowest, int highest, int otherwise) {
    return static_cast<int>(std::clamp<double>(argument(parameter, otherwise), lowest, highest));
}

glm::dvec3 Turtle::vectorArgument(std::size_t first) {
    return {argument(first), argument(first + 1), argument(first + 2)};
}

double Turtle::chance(std::uint64_t purpose) const {
    // Queries are answered without ids, and so without chance.
    return m_pen ? signedFromHash(hashPair(m_lineage.id, m_setup.seed + purpose)) : 0;
}

Turn Turtle::turnArgument() {
    // A polygon keeps its shape, so that it closes.
    const bool isExact = m_openPolygons > 0 || (m_lineage.growth == 1 && m_setup.angleJitter == 0);
    if (isExact)
        return has(0) ? Turn::ofDegrees(argument(0)) : m_state.turn;
    return Turn::ofDegrees(eased(0, argument(0, m_state.angle) + m_setup.angleJitter * chance(0)));
}

void Turtle::move(char32_t command, double share) {
    double length = argument(0, m_state.step) * share * m_state.scale * m_lineage.growth;
    if (m_openPolygons == 0 && m_setup.lengthJitter != 0)
        length *= 1 + m_setup.lengthJitter * chance(0);
    if (!m_view.tropisms.empty())
        feelTropisms();
    Frame& frame = m_state.frame;
    if (m_openPolygons == 0 && m_setup.tropism != 0)
        frame.spin(glm::cross(frame.heading(), skyward) * eased(0, m_setup.tropism));

    const glm::dvec3 end = m_state.position + length * frame.heading();
    const bool draws = command == 'F' || command == 'G';
    if (draws && m_pen)
        m_pen->addLine(m_state, end, m_lineage);
    else if (length != 0)
        m_state.grip.touches = m_state.grip.leads = false;
    m_state.position = end;

    if (const double elasticity = eased(0, m_state.elasticity); elasticity != 0) {
        frame.pitch(Turn::ofSine(elasticity * glm::dot(m_view.bendDirection, frame.up())));
        frame.yaw(Turn::ofSine(elasticity * glm::dot(m_view.bendDirection, frame.left())));
    }
    if (draws)
        m_state.lastFrame = frame;
    if (!m_pen || (command != 'F' && command != 'f'))
        return;
    if (m_openPolygons > 0)
        m_pen->addCorner(m_state);
    if (m_state.movesAddStations)
        m_pen->addStation(m_state, m_state.rings, m_lineage);
}

void Turtle::feelTropisms() {
    Frame& frame = m_state.frame;
    const glm::dvec3 heading = frame.heading();
    glm::dvec3 pull(0);
    glm::dvec3 torque(0);
    for (std::size_t i = 0; i < m_view.tropisms.size(); ++i) {
        const Tropism& tropism = m_view.tropisms[i];
        const glm::dvec3 strength = tropism.direction * eased(0, m_state.elasticities[i]);
        if (tropism.isTorque) {
            torque += strength;
            continue;
        }
        const SinCos sought = sinCos(tropism.angle);
        const glm::dvec3 across = glm::cross(heading, tropism.direction);
        const glm::dvec3 axis = glm::length(across) < 1e-7 ? frame.left() : glm::normalize(across);
        pull += strength * double{sought.cos} + glm::cross(strength, axis) * double{sought.sin};
    }
    if (const glm::dvec3 axis = glm::cross(heading, pull); glm::length(axis) >= 1e-6) {
        frame.spin(axis);
        // As in cpfg, the bend undoes any roll since the last line, unless @Tf has kept it.
        frame = m_state.lastFrame.aimed(frame.heading());
    }
    if (torque != glm::dvec3(0)) {
        frame.spin(frame.heading() * glm::dot(frame.left(), torque));
        m_state.lastFrame = frame;
    }
}

void Turtle::setWidth(double width, bool isRelative) {
    const bool changesUnit = isRelative != m_state.widthIsRelative;
    m_state.width = static_cast<float>(std::max(changesUnit ? width : eased(m_state.width, width), 0.0));
    m_state.widthIsRelative = isRelative;
    if (m_pen)
        m_pen->taper(m_state);
}

void Turtle::changeWidth(int sign) {
    const double factor = m_setup.widthFactor;
    if (has(0))
        setWidth(argument(0) * m_state.scale, false);
    else if (m_view.widthStep != 0)
        setWidth(m_state.width + sign * m_view.widthStep * m_state.scale, m_state.widthIsRelative);
    else if (m_setup.notation != Notation::Cpfg)
        setWidth(m_state.width * (sign < 0 ? factor : 1 / factor), m_state.widthIsRelative);
}

void Turtle::changeColour(int sign) {
    m_state.colour =
        static_cast<ColourIndex>(wholeArgument(0, -65536, 65536, m_state.colour + sign * m_view.colourStep));
}

void Turtle::setAngle(double degrees) {
    m_state.angle = degrees;
    m_state.turn = Turn::ofDegrees(degrees);
}

void Turtle::open() {
    if (m_stack.size() == deepestBranch) {
        if (m_pen)
            m_pen->refuse(
                {fmt::format("branches are nested more than {} deep", fmt::group_digits(deepestBranch))});
        m_cutDepth = 1;
        return;
    }
    m_stack.push_back(m_state);
    m_state.grip.leads = false;
    m_state.grip.branch = branchName(m_lineage.id, m_setup);
}

void Turtle::close() {
    if (m_stack.empty())
        return;
    m_state = m_stack.back();
    m_stack.pop_back();
}

void Turtle::openShape() {
    if (const int type = wholeArgument(0, 0, 4, 0); type > 0) {
        m_state.spline = static_cast<Spline>(type);
        m_state.movesAddStations = true;
        m_state.rings = static_cast<std::uint16_t>(wholeArgument(1, 1, mostRings, State().rings));
        m_state.station = noStation;
        return;
    }
    ++m_openPolygons;
    if (m_pen)
        m_pen->openPolygon(m_state);
}

void Turtle::closeShape() {
    if (argument(0) != 0 || m_openPolygons == 0) {
        if (m_pen)
            m_pen->endCylinder(m_state, m_lineage);
        return;
    }
    --m_openPolygons;
    if (m_pen)
        m_pen->closePolygon();
}

void Turtle::enterSubsystem() {
    m_outerScales.push_back(m_state.scale);
    m_state.scale *= argument(1, 1);
    m_state.width *= static_cast<float>(std::abs(argument(1, 1)));
}

void Turtle::leaveSubsystem() {
    if (m_outerScales.empty())
        return;
    if (m_state.scale != 0)
        m_state.width *= static_cast<float>(std::abs(m_outerScales.back() / m_state.scale));
    m_state.scale = m_outerScales.back();
    m_outerScales.pop_back();
}

} // namespace meristem::turtle
