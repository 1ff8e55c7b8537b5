"""Makes the pictures of the README and the tour. Run it with `./run screenshots`."""

import subprocess

from driver import EXAMPLES, ROOT, App


def keep(app, name):
    path = ROOT / "docs" / "images" / f"{name}.png"
    app.hover(640, 712)
    app.screenshot(path)
    subprocess.run(["convert", path, "-strip", path], check=True)


def main():
    with App(EXAMPLES / "iris.arff") as app:
        keep(app, "preprocess")
        app.tab("Cluster")
        app.run()
        keep(app, "kmeans")
        app.run("EM mixture")
        keep(app, "mixture")
        app.tab("Visualize")
        keep(app, "visualize")
    with App(EXAMPLES / "countries.csv") as app:
        app.tab("Cluster")
        app.run("Self-organising map")
        app.click("Names")
        keep(app, "map")
    with App(EXAMPLES / "weather.nominal.arff") as app:
        app.tab("Classify")
        app.run()
        keep(app, "classify")
        app.tab("Associate")
        app.run()
        keep(app, "associate")


if __name__ == "__main__":
    main()
