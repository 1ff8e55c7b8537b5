project(
  'adit',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

app_id = 'org.adit.Adit'
cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DG_LOG_DOMAIN="Adit"',
  '-DGETTEXT_PACKAGE="adit"',
  cc.get_supported_arguments(
    # A fused multiply-add can flip a tie, so only kernels that ask for it get it.
    '-ffp-contract=off',
    # These two change no result; they let square roots and comparisons vectorise.
    '-fno-math-errno',
    '-fno-trapping-math',
    # Only the loop hint; nothing links against OpenMP.
    '-fopenmp-simd',
    '-Wdouble-promotion',
    '-Wduplicated-cond',
    '-Wfloat-conversion',
    '-Wformat=2',
    '-Wlogical-op',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Callbacks have fixed signatures, and descriptors leave unused fields zero.
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

subdir('data')
subdir('docs')
subdir('icons')
subdir('ui')
subdir('po')
subdir('src')
subdir('tests')
