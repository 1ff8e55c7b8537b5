<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/adit/Adit">
    <file>examples/CREDITS</file>
    <file>examples/ReutersCorn-test.arff.gz</file>
    <file>examples/ReutersCorn-train.arff.gz</file>
    <file>examples/countries.csv</file>
    <file>examples/cpu.arff</file>
    <file>examples/diabetes.arff</file>
    <file>examples/glass.arff</file>
    <file>examples/ionosphere.arff</file>
    <file>examples/iris.arff</file>
    <file>examples/labor.arff</file>
    <file>examples/segment-challenge.arff</file>
    <file>examples/supermarket.arff.gz</file>
    <file>examples/vote.arff</file>
    <file>examples/weather.nominal.arff</file>
    <file>examples/weather.numeric.arff</file>
  </gresource>
</gresources>
