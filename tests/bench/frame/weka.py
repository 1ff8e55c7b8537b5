"""How Weka is started."""

JAVA = ("java", "-XX:MaxRAMPercentage=75", "-cp", "/usr/share/java/weka.jar")
