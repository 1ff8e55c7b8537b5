/* Short forms for the one kind of signal, and of connection, that Adit uses. */
#pragma once

#include <glib-object.h>

/* After the name come the number of arguments and their types. */
#define adit_new_signal(class, name, ...)                                                          \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,           \
                 G_TYPE_NONE, __VA_ARGS__)

/* Calls @method with @self first and the emitter last, for as long as both live. */
#define adit_connect(emitter, signal, method, self)                                                \
    g_signal_connect_object(emitter, signal, G_CALLBACK(method), self, G_CONNECT_SWAPPED)
