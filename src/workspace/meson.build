workspace_dep = declare_dependency(
  link_with: static_library(
    'adit-workspace',
    files(
      'activity.c',
      'entry.c',
      'examples.c',
      'lesson-stage.c',
      'lesson.c',
      'opening.c',
      'workspace.c',
    ),
    dependencies: plot_dep,
  ),
  dependencies: plot_dep,
)
