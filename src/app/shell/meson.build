app_sources += files(
  'application.c',
  'opening.c',
  'places.c',
  'recovery.c',
  'saving.c',
  'status-bar.c',
  'welcome.c',
  'window.c',
)
