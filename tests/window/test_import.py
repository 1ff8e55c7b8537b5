"""The import dialog."""

from driver import CASES, WindowTest


def import_dialog(app):
    """Searches start here, since the main window's tree is large."""
    def newest():
        window = app.root.get_child_at_index(app.root.get_child_count() - 1)
        return window if window and window.get_name() == "Import" else None
    return app.until(newest, "import dialog")


class Importing(WindowTest):
    def test_a_refused_file_is_corrected_and_opens(self):
        app = self.open()
        file = app.folder / "codes.csv"
        file.write_bytes("zip;mass\n01234;1,234\n05678;2,500\n01234;3,125\n".encode("utf-16-le"))
        app.action("open-uri", file.as_uri())
        app.click("Import With Options…*", "push button")
        dialog = import_dialog(app)
        app.find("Cannot be read with these options", below=dialog)
        app.choose("Encoding", "Unicode (UTF-16LE)", below=dialog)
        app.find("The mark in “1,234” *", below=dialog)
        app.choose("Decimal mark", "Point", below=dialog)
        app.choose("Type of zip", "Nominal", below=dialog)
        self.assertEqual(list(app.search(role="alert", below=dialog)), [])
        grid = app.find("Preview", below=dialog)
        app.click_at(*app.point(grid, 0.3, 0.1))
        app.key("ctrl+Home")
        self.assertEqual(grid.get_description(), "Row 1, zip: 01234")
        app.key("Right")
        self.assertEqual(grid.get_description(), "Row 1, mass: 1234")
        app.click(app.find("Open this table", below=dialog))
        app.find("codes.csv · 3 rows · 2 attributes")

    def test_cancelling_leaves_the_open_file_as_it_was(self):
        app = self.open(CASES / "l19_dates_errors.xlsx")
        app.action("reimport")
        dialog = import_dialog(app)
        app.find("Sheet", "combo box", dialog)
        app.choose("Header", "None", below=dialog)
        app.find("5 rows · 3 attributes", below=dialog)
        app.key("Escape")
        app.until(lambda: app.root.get_child_count() == 1, "end to the dialog")
        app.find("l19_dates_errors.xlsx · 4 rows · 3 attributes")
