workspace_dep = declare_dependency(
  link_with: static_library(
    'adit-workspace',
    files('activity.c', 'entry.c', 'examples.c', 'opening.c', 'workspace.c'),
    dependencies: engine_dep,
  ),
  dependencies: engine_dep,
)
