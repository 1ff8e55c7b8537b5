<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.adit.Adit" path="/org/adit/Adit/">
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>The width and height of the last window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the last window was maximized</summary>
    </key>
  </schema>
</schemalist>
