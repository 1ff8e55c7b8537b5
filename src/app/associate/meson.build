app_sources += files(
  'associate-tab.c',
  'covered-rows.c',
  'finding.c',
  'list-table.c',
  'rule-inspector.c',
  'sets-page.c',
  'thresholds.c',
)
