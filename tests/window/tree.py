"""Reads a program's whole accessibility tree in one call, where a walk takes several a widget."""

from collections import defaultdict, namedtuple

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402

__all__ = ["Atspi", "Changed", "GLib", "Tree"]

Item = namedtuple("Item", "path parent index children name role visible")


def connect():
    address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def to_item(record):
    """Takes only the fields that are needed, since unpacking them all is slow."""
    field = record.get_child_value
    return Item(path=field(0).get_child_value(1).get_string(),
                parent=field(2).get_child_value(1).get_string(),
                index=field(3).get_int32(), children=field(4).get_int32(),
                name=field(6).get_string(), role=field(7).get_uint32(),
                visible=field(9).get_child_value(0).get_uint32() >> Atspi.StateType.VISIBLE & 1)


class Changed(Exception):
    """A widget went away or moved while it was being looked up."""


class Tree:
    def __init__(self, root):
        self.root = root
        self.bus = connect()
        self.items = {}
        self.children = {}
        self.known = {}
        self.nodes = {root.path: root}

    def _call(self, path, interface, method):
        return self.bus.call_sync(self.root.app.bus_name, path, "org.a11y.atspi." + interface,
                                  method, None, None, 0, 600_000).get_child_value(0)

    def _read(self):
        records = self._call("/org/a11y/atspi/cache", "Cache", "GetItems")
        former, self.known = self.known, {}
        for record in map(records.get_child_value, range(records.n_children())):
            key = record.get_data_as_bytes().get_data()
            self.known[key] = former.get(key) or to_item(record)
        self.items = {item.path: item for item in self.known.values()}
        self.children = defaultdict(list)
        for item in sorted(self.items.values(), key=lambda item: item.index):
            self.children[item.parent].append(item)

    def _ask_for_children(self, path):
        return [child for _, child in self._call(path, "Accessible", "GetChildren").unpack()]

    def _introduce(self, path):
        """GTK lists a widget only once its parent has been asked for it."""
        if path not in self.items:
            for child in self._ask_for_children(path):
                self._introduce(child)

    def _below(self, parent):
        children = self.children[parent.path]
        if parent.path == self.root.path or (
                [child.index for child in children] != list(range(parent.children))):
            paths = self._ask_for_children(parent.path)
            if not all(path in self.items for path in paths):
                for path in paths:
                    self._introduce(path)
                self._read()
            children = [self.items[path] for path in paths if path in self.items]
        for child in children:
            if child.visible:
                yield child
                yield from self._below(child)

    def showing(self, below=None):
        """The items that are showing now, parents first."""
        self._read()
        top = self.items.get((below or self.root).path)
        return list(self._below(top)) if top else []

    def node(self, item):
        """The library's object for an item."""
        if item.path not in self.nodes:
            if item.parent not in self.items:
                raise Changed(item.name)
            parent = self.node(self.items[item.parent])
            for index in (item.index, *range(parent.get_child_count())):
                child = parent.get_child_at_index(index) if index >= 0 else None
                if child and child.path == item.path:
                    self.nodes[item.path] = child
                    break
            else:
                raise Changed(item.name)
        return self.nodes[item.path]
