# A target is one entry here: its name, its sources and what it links. seeds/NAME holds its first
# inputs, and NAME.dict, if there is one, its keywords.
reader_sources = files('../engine/io/archives.c', 'readers.c')
fuzz_targets = {
  'tables': [reader_sources, engine_dep],
  'arff': [reader_sources, engine_dep],
  'xrff': [reader_sources, engine_dep],
  'spreadsheets': [reader_sources, engine_dep],
  'lessons': [files('lessons.c'), workspace_dep],
  'workspaces': [files('../engine/io/archives.c', 'workspaces.c'), engine_dep],
  'schemes': [files('schemes.c'), engine_dep],
}

# Only the script tests/fuzz/run builds them, with clang.
foreach name, parts : fuzz_targets
  executable(
    'fuzz-' + name,
    parts[0],
    c_args: '-DFUZZ_TARGET="@0@"'.format(name),
    link_args: '-fsanitize=fuzzer',
    include_directories: include_directories('..'),
    dependencies: [parts[1], engine_private_deps],
    build_by_default: false,
  )
endforeach
