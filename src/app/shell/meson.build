app_sources += files(
  'application.c',
  'geometry.c',
  'help-window.c',
  'manual.c',
  'shortcuts.c',
  'opening.c',
  'places.c',
  'recovery.c',
  'saving.c',
  'status-bar.c',
  'welcome.c',
  'window.c',
)
