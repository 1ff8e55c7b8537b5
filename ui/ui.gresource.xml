<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/adit/Adit">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/adit/Adit/ui">
    <file>associate/list-table.ui</file>
    <file>associate/rule-inspector.ui</file>
    <file>import/import-dialog.ui</file>
    <file>classify/class-row.ui</file>
    <file>classify/comparison-page.ui</file>
    <file>classify/predictions-page.ui</file>
    <file>classify/query-fields.ui</file>
    <file>classify/query-inspector.ui</file>
    <file>preprocess/attribute-list.ui</file>
    <file>preprocess/attribute-summary.ui</file>
    <file>preprocess/filter-list.ui</file>
    <file>preprocess/paint-page.ui</file>
    <file>preprocess/preprocess-tab.ui</file>
    <file>preprocess/preview-dialog.ui</file>
    <file>shell/status-bar.ui</file>
    <file>shell/welcome.ui</file>
    <file>shell/window.ui</file>
    <file>visualize/best-axes-button.ui</file>
    <file>visualize/overlay-chooser.ui</file>
    <file>visualize/projection-chooser.ui</file>
    <file>visualize/selected-rows.ui</file>
    <file>widgets/attribute-picker.ui</file>
    <file>widgets/figure-controls.ui</file>
    <file>widgets/figure-menu.ui</file>
    <file>widgets/grid-menu.ui</file>
    <file>widgets/history-list.ui</file>
    <file>widgets/run-form.ui</file>
    <file>widgets/run-page.ui</file>
    <file>widgets/text-page.ui</file>
    <file>widgets/timeline.ui</file>
  </gresource>
</gresources>
