#include "app/shell/application.h"
#include "engine/base/i18n.h"

int main(int argc, char **argv)
{
    adit_use_locale();
    g_autoptr(GApplication) application = adit_application_new();
    return g_application_run(application, argc, argv);
}
