engine_sources = files('catalog.c')

# The catalogue. A family's meson.build adds one line for each scheme; kmeans-join.c must define
# adit_kmeans_join_scheme. Menus list the schemes in this order.
scheme_sources = []

foreach folder : [
  'base',
  'math',
  'table',
  'scheme',
  'io',
  'generate',
  'distance',
  'filter/attributes',
  'filter/values',
  'filter/rows',
  'filter/text',
  'filter/projection',
  'classify/bayes',
  'classify/instance',
  'classify/tree',
  'classify/baseline',
  'associate',
  'cluster/partition',
  'cluster/mixture',
  'cluster/map',
  'cluster/hierarchy',
  'cluster/density',
  'cluster/fuzzy',
  'evaluate/classes',
  'evaluate/clusters',
  'evaluate/inspect',
  'run',
  'document',
]
  subdir(folder)
endforeach

scheme_list = []
foreach file : scheme_sources
  scheme_list += 'X(adit_@0@_scheme)'.format(fs.stem(file).underscorify())
endforeach
configure_file(output: 'scheme-list.h', configuration: {'ADIT_SCHEMES(X)': ' '.join(scheme_list)})

engine_public_deps = [dependency('gio-2.0', version: '>= 2.74'), cc.find_library('m')]
engine_private_deps = []
foreach name : ['json-glib-1.0', 'lapacke', 'libarchive', 'libxml-2.0', 'openblas', 'uchardet']
  engine_private_deps += dependency(name, include_type: 'system')
endforeach

engine_library = static_library(
  'adit',
  engine_sources + scheme_sources,
  include_directories: source_root,
  dependencies: engine_public_deps + engine_private_deps,
)
engine_dep = declare_dependency(
  link_with: engine_library,
  include_directories: source_root,
  dependencies: engine_public_deps,
)

# Adit's own programs link the engine statically; this one is for others. Until 1.0 any minor
# version may change its interface.
version_parts = meson.project_version().split('.')
shared_engine = shared_library(
  'adit',
  link_whole: engine_library,
  dependencies: engine_public_deps + engine_private_deps,
  version: meson.project_version(),
  soversion: '.'.join(version_parts[0], version_parts[1]),
  install: true,
)
import('pkgconfig').generate(
  name: 'adit',
  description: 'The engine of the Adit data-mining workbench',
  libraries: ['-L${libdir}', '-ladit', engine_public_deps],
  subdirs: 'adit',
)

# What adit.h includes.
install_headers(
  'base/error.h',
  'base/i18n.h',
  'base/job.h',
  'base/number.h',
  'base/steps.h',
  'catalog.h',
  'io/read.h',
  'io/write.h',
  'run/run.h',
  'run/summary.h',
  'scheme/model.h',
  'scheme/option.h',
  'scheme/pipeline.h',
  'scheme/report.h',
  'scheme/scheme.h',
  'scheme/settings.h',
  'scheme/state.h',
  'scheme/weka.h',
  'table/attribute.h',
  'table/builder.h',
  'table/column.h',
  'table/labels.h',
  'table/records.h',
  'table/roles.h',
  'table/table.h',
  subdir: 'adit/engine',
  preserve_path: true,
)
