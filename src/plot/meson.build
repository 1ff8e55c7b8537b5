plot_sources = files(
  'axis.c',
  'canvas.c',
  'chart.c',
  'details.c',
  'export.c',
  'figure.c',
  'legend.c',
  'paint.c',
  'panel.c',
  'replay.c',
  'view.c',
)

# The catalogues. A folder's meson.build adds a line for each view and each overlay: box-plot.c
# defines adit_box_plot_view, and centres-overlay.c adit_centres_overlay. Tabs keep this order.
view_sources = []
last_views = []
overlay_sources = []

subdir('layers')
subdir('report')
foreach folder : [
  'common',
  'distribution',
  'classify',
  'model',
  'instance',
  'scatter',
  'mixture',
  'map',
  'hierarchy',
  'cluster',
  'associate',
  'explore',
  'projection',
]
  subdir('views' / folder)
endforeach
view_sources += last_views

view_list = []
foreach file : view_sources
  view_list += 'X(adit_@0@_view)'.format(fs.stem(file).underscorify())
endforeach
overlay_list = []
foreach file : overlay_sources
  overlay_list += 'X(adit_@0@)'.format(fs.stem(file).underscorify())
endforeach
configure_file(
  output: 'view-list.h',
  configuration: {'ADIT_VIEWS(X)': ' '.join(view_list), 'ADIT_OVERLAYS(X)': ' '.join(overlay_list)},
)

plot_deps = [engine_dep]
foreach name : ['cairo', 'cairo-pdf', 'cairo-svg', 'pangocairo']
  plot_deps += dependency(name, include_type: 'system')
endforeach
plot_dep = declare_dependency(
  link_with: static_library(
    'adit-plot',
    plot_sources + view_sources + overlay_sources,
    dependencies: plot_deps,
  ),
  dependencies: plot_deps,
)
