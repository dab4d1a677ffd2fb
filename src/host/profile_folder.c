#include "base/host.h"

#include <glib.h>

char *host_profile_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "pitwall", "profiles", NULL);
}
