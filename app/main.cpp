#include "app/commands.h"
#include "app/picture_options.h"
#include "core/base/path_text.h"
#include "core/base/text.h"
#include "core/lsystem/derive.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

namespace meristem {
namespace {

constexpr int failed = 1;
constexpr int wrongCall = 2;

struct Arguments {
    InputOptions input;
    int threads = tbb::info::default_concurrency();
    std::string output;
    ExportOptions exportOptions;
    PictureSettings picture;
    bool json = false;
    bool markdown = false;
    int repeats = 1;
    std::optional<double> steps;
    std::string node;
    bool countOnly = false;
};

/// With no command, the first word is taken for the editor's INPUT, though it may be a mistyped command.
std::optional<std::string> unknownFirstWord(const CLI::App& app, const CLI::Option& editorInput) {
    if (editorInput.results().empty())
        return std::nullopt;
    const std::string& word = editorInput.results().front();
    std::error_code unreadable;
    if (word.empty() || word.find_first_of("./\\") != std::string::npos ||
        std::filesystem::exists(pathFromText(word), unreadable) || loadPreset(word))
        return std::nullopt;
    std::vector<std::string> known;
    for (const CLI::App* command : app.get_subcommands({}))
        known.push_back(command->get_name());
    std::ranges::copy(presetNames(), std::back_inserter(known));
    return fmt::format("there is no command, file or preset named '{}'. {}", word, suggestion(word, known));
}

std::optional<std::string> unknownOption(const CLI::App& app) {
    const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    std::vector<std::string> known;
    for (const CLI::Option* option : command.get_options())
        if (option->nonpositional())
            known.push_back(option->get_name());
    for (const std::string& extra : command.remaining())
        if (const std::string name = extra.substr(0, extra.find('=')); name.starts_with("--") && name != "--")
            return fmt::format("there is no option '{}'. {}", name, suggestion(name, known));
    return std::nullopt;
}

CLI::Option* addInputOptions(CLI::App& command, Arguments& arguments) {
    command.add_option("--seed", arguments.input.seed, "Grow with this seed")
        ->transform(wholeNumber(0, std::numeric_limits<std::uint32_t>::max()))
        ->type_name("N");
    command.add_option("--set", arguments.input.assignments, "Change a parameter; repeatable")
        ->type_name("NODE.KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--height", arguments.input.height, "Scale the plant to this height")
        ->check(decimalNumber())
        ->type_name("METRES");
    command.add_option("--threads", arguments.threads, "Use this many threads")
        ->transform(wholeNumber(1, 256))
        ->type_name("N");
    return command
        .add_option("INPUT", arguments.input.input,
                    "A .plant file, rules (.l or .txt), an Arbaro species (.xml), or a preset's name")
        ->type_name("");
}

int run(int argc, char** argv) {
    Arguments arguments;
    CLI::App app("Meristem, a plant editor. With no command, it opens the editor.", "meristem");
    app.set_version_flag("--version", "meristem " MERISTEM_VERSION);
    app.require_subcommand(0, 1);
    CLI::Option* editorInput = addInputOptions(app, arguments);

    CLI::App* exportCommand =
        app.add_subcommand("export", "Write a plant as .fbx, .obj, .glb, .gltf, .csv or .plant");
    addInputOptions(*exportCommand, arguments)->required();
    exportCommand->add_option("-o,--output", arguments.output, "The file to write")
        ->required()
        ->type_name("OUT");
    const std::map<std::string, Split> splits{
        {"none", Split::None}, {"node", Split::ByNode}, {"material", Split::ByMaterial}};
    std::string split = "none";
    exportCommand->add_option("--split", split, "One object, or one for each node or material")
        ->transform(CLI::IsMember(splits, CLI::ignore_case))
        ->type_name("");
    exportCommand->add_flag("--embed", arguments.exportOptions.embedTextures,
                            "Put the textures inside the file");

    CLI::App* render =
        app.add_subcommand("render", "Trace a picture of a plant in daylight, as .png or .jpg");
    addInputOptions(*render, arguments)->required();
    render->add_option("-o,--output", arguments.output, "The file to write")->required()->type_name("OUT");
    addPictureOptions(*render, arguments.picture);

    CLI::App* info = app.add_subcommand("info", "Print a plant's counts, size and growing time");
    addInputOptions(*info, arguments)->required();
    info->add_flag("--json", arguments.json, "Print JSON, with every node's values");
    info->add_option("--repeat", arguments.repeats, "Give the median times of N seeds")
        ->transform(wholeNumber(1, 10000))
        ->type_name("N");

    CLI::App* derive = app.add_subcommand("derive", "Print an L-system's word, before homomorphism");
    addInputOptions(*derive, arguments)->required();
    derive->add_option("--steps", arguments.steps, "Take this many steps")
        ->check(decimalNumber())
        ->check(CLI::Range(0.0, mostSteps))
        ->type_name("N");
    derive->add_option("--node", arguments.node, "The L-system, if the plant has several")->type_name("NAME");
    derive->add_flag("--count", arguments.countOnly, "Print only how many modules the word has");

    CLI::App* presets = app.add_subcommand("presets", "List the presets");
    CLI::App* components = app.add_subcommand("components", "List the components and their parameters");
    components->add_flag("--markdown", arguments.markdown, "Print the manual's reference page")
        ->excludes(components->add_flag("--json", arguments.json, "Print JSON"));
    for (CLI::App* command : {exportCommand, render, info, derive, presets, components})
        command->excludes(editorInput);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const auto option = unknownOption(app);
        const auto word = unknownFirstWord(app, *editorInput);
        // An unknown option's value is taken for the first word.
        const bool wordIsFirst = word && editorInput->results().front() == argv[1];
        fmt::print(stderr, "meristem: {}\nRun with --help for more information.\n",
                   wordIsFirst ? *word : option.value_or(word.value_or(error.what())));
        return wrongCall;
    }
    arguments.exportOptions.split = splits.at(split);

    // The arena is what lets there be more threads than cores.
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, arguments.threads);
    const Result<> result = tbb::task_arena(arguments.threads).execute([&]() -> Result<> {
        if (*exportCommand)
            return runExport(arguments.input, pathFromText(arguments.output), arguments.exportOptions);
        if (*render)
            return runRender(arguments.input, pathFromText(arguments.output), arguments.picture);
        if (*info)
            return runInfo(arguments.input, arguments.json, arguments.repeats);
        if (*derive)
            return runDerive(arguments.input, arguments.steps, arguments.node, arguments.countOnly);
        if (*presets)
            runPresets();
        else if (*components)
            runComponents(arguments.json       ? Listing::Json
                          : arguments.markdown ? Listing::Markdown
                                               : Listing::Text);
        else if (const auto unknown = unknownFirstWord(app, *editorInput))
            return fail({}, "{}", *unknown);
        else
            return runEditor(arguments.input, argv[0]);
        return {};
    });
    if (!result)
        fmt::print(stderr, "meristem: {}\n", placeInInput(result.error(), arguments.input).text());
    else if (std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return result ? 0 : failed;
}

} // namespace
} // namespace meristem

int main(int argc, char** argv) {
    try {
        return meristem::run(argc, argv);
    } catch (const std::bad_alloc&) {
        std::fputs("meristem: there is not enough memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "meristem: %s\n", error.what());
    }
    return meristem::failed;
}
