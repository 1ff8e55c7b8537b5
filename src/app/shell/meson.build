app_sources += files(
  'application.c',
  'opening.c',
  'status-bar.c',
  'welcome.c',
  'window.c',
)
