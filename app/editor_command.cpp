#include "app/commands.h"
#include "ui/gallery/gallery_dialog.h"
#include "ui/style/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>

namespace meristem {
namespace {

/// Qt aborts if it finds no display.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext&, const QString& message) {
    if (type == QtWarningMsg)
        fmt::print(stderr, "meristem: {}\n", message.toStdString());
    if (type != QtFatalMsg)
        return;
    std::fputs("meristem: the editor needs a display, and cannot open one. The commands in 'meristem --help' "
               "work without.\n",
               stderr);
    std::_Exit(1);
}

} // namespace

Result<> runEditor(InputOptions options, char* programName) {
    const bool hasInput = !options.input.empty();
    if (!hasInput)
        options.input = "oak";
    const Result<Input> input = openInput(options.input);
    const Result<Document> changed =
        input.and_then([&](const Input& opened) { return applyOptions(opened.document, options); });
    if (!changed)
        return fail(changed.error());

    int argc = 1;
    const QtMessageHandler usualHandler = qInstallMessageHandler(explainMissingDisplay);
    QApplication application(argc, &programName);
    qInstallMessageHandler(usualHandler);
    QApplication::setOrganizationName("Meristem");
    QApplication::setApplicationName("Meristem");
    theme::apply(application);

    MainWindow window(*input, *changed);
    window.show();
    if (!hasInput && *changed == input->document && GalleryDialog::showsAtStart())
        window.showLibrary();
    QApplication::exec();
    return {};
}

} // namespace meristem
