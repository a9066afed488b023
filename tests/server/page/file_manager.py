"""A small window out of which one file can be dragged. It calls GTK, which Firefox needs anyway."""

import sys
from ctypes import CDLL, CFUNCTYPE, c_char_p, c_void_p
from pathlib import Path

_FIRST_BUTTON, _COPY = 1 << 8, 1 << 1


def main(path):
    gtk = CDLL("libgtk-3.so.0")
    gtk.gtk_window_new.restype = c_void_p
    gtk.gtk_init(None, None)
    window = c_void_p(gtk.gtk_window_new(0))
    gtk.gtk_window_set_default_size(window, 80, 80)
    gtk.gtk_window_move(window, 1100, 10)
    gtk.gtk_drag_source_set(window, _FIRST_BUTTON, None, 0, _COPY)
    gtk.gtk_drag_source_add_uri_targets(window)
    uris = (c_char_p * 2)(path.as_uri().encode(), None)

    @CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)
    def give(_window, _drag, selection):
        gtk.gtk_selection_data_set_uris(c_void_p(selection), uris)

    gtk.g_signal_connect_data(window, b"drag-data-get", give, None, None, 0)
    gtk.gtk_widget_show_now(window)
    print("ready", flush=True)
    gtk.gtk_main()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
