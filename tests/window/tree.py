"""Reads a program's accessibility tree in a few round trips, where a walk takes several a widget.

GTK's cache gives every name, role and state in one call. It lists a widget only once its parent
has been asked for it, and keeps some that were hidden since, so the shape is asked for anew.
"""

from collections import namedtuple

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402

TIMEOUT_MILLISECONDS = 600_000
Item = namedtuple("Item", "path parent children name role visible")


class Changed(Exception):
    """A widget went away or moved while it was being looked up."""


def connect():
    address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def elements(array):
    return map(array.get_child_value, range(array.n_children()))


def path_of(reference):
    return reference.get_child_value(1).get_string()


def to_item(record):
    """Takes only the fields that are needed, since unpacking them all is slow."""
    field = record.get_child_value
    return Item(path=path_of(field(0)), parent=path_of(field(2)), children=field(4).get_int32(),
                name=field(6).get_string(), role=field(7).get_uint32(),
                visible=field(9).get_child_value(0).get_uint32() >> Atspi.StateType.VISIBLE & 1)


class Tree:
    def __init__(self, root):
        self.root = root
        self.bus_name = root.app.bus_name
        self.bus = connect()
        self.items = {}
        self.children = {}
        self.parsed = {}
        self.nodes = {root.path: root}

    def _read_cache(self):
        records = self.bus.call_sync(self.bus_name, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache",
                                     "GetItems", None, None, 0, TIMEOUT_MILLISECONDS)
        former, self.parsed = self.parsed, {}
        for record in elements(records.get_child_value(0)):
            key = record.get_data_as_bytes().get_data()
            self.parsed[key] = former.get(key) or to_item(record)
        self.items = {item.path: item for item in self.parsed.values()}

    def _ask_for_children(self, paths):
        """Sends all the questions before it waits for an answer."""
        waiting = set(paths)

        def on_answer(bus, result, path):
            waiting.remove(path)
            try:
                references = bus.call_finish(result).get_child_value(0)
                self.children[path] = list(map(path_of, elements(references)))
            except GLib.Error:
                self.children[path] = []

        for path in waiting:
            self.bus.call(self.bus_name, path, "org.a11y.atspi.Accessible", "GetChildren", None,
                          None, 0, TIMEOUT_MILLISECONDS, None, on_answer, path)
        while waiting:
            GLib.MainContext.default().iteration(True)

    def _may_show_children(self, path):
        item = self.items.get(path)
        return not item or item.visible and item.children > 0

    def _below(self, path):
        for item in map(self.items.get, self.children.get(path, ())):
            if item and item.visible:
                yield item
                yield from self._below(item.path)

    def showing(self, below=None):
        """The items that are showing now, parents first."""
        top = (below or self.root).path
        self._read_cache()
        # Most of what showed last time still does, and asking for it at once saves round trips.
        former = [item.path for item in self._below(top) if item.children > 0]
        self.children = {}
        self._ask_for_children(former)
        level = [top]
        while level:
            self._ask_for_children(path for path in level if path not in self.children)
            level = [child for path in level for child in self.children[path]
                     if self._may_show_children(child)]
        if not self.children.keys() <= self.items.keys():
            self._read_cache()
        return list(self._below(top))

    def node(self, item):
        """The library's object for an item."""
        if item.path not in self.nodes:
            if item.parent not in self.items:
                raise Changed(item.name)
            parent = self.node(self.items[item.parent])
            for child in map(parent.get_child_at_index, range(parent.get_child_count())):
                if child:
                    self.nodes[child.path] = child
        if item.path not in self.nodes:
            raise Changed(item.name)
        return self.nodes[item.path]
