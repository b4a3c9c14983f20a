project('wenmai', 'c', meson_version: '>=1.3', default_options: ['buildtype=custom', 'optimization=2'])

# Ordinary Python files that Cython compiles in its pure Python mode.
compiled = [
  'core/hashtable',
  'core/memory',
  'core/trie',

  'text/characters',
  'text/tokens',
  'text/wordlist',
  'text/graphemes',
  'text/context',
  'text/english',
  'text/numbers',
  'text/addresses',
  'text/signs',
  'text/scanner',
  'text/lines',
  'text/cues',
  'text/sentences',

  'entities/terms',
  'entities/quantities',
]

# The dense kernels are built twice from one source; algorithms/__init__.py picks a build.
dense = [
]

py = import('python').find_installation(pure: false)
cc = meson.get_compiler('c')
cython = [
  find_program('cython'), '-3', '--depfile', '-I', meson.project_source_root() / 'src',
  '-X', 'boundscheck=False,wraparound=False,cdivision=True,auto_pickle=False',
]

# Without fused multiply-adds, both builds round alike and so give the same answers.
add_project_arguments(
  cc.get_supported_arguments('-ftree-vectorize', '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'),
  language: 'c',
)
builds = {'baseline': []}
if host_machine.cpu_family() == 'x86_64' and cc.has_argument('-mavx2')
  builds += {'avx2': ['-mavx2']}
endif

foreach module : compiled + dense
  package = 'wenmai' / import('fs').parent(module)
  name = import('fs').name(module)
  source = custom_target(
    input: 'src/wenmai' / module + '.py',
    output: module.underscorify() + '.c',
    depfile: module.underscorify() + '.c.dep',
    command: [cython, '@INPUT@', '-o', '@OUTPUT@'],
  )
  if module in dense
    dense_sources = get_variable('dense_sources', {}) + {name: source}
  else
    py.extension_module(name, source, install: true, subdir: package)
  endif
endforeach

install_subdir('src/wenmai', install_dir: py.get_install_dir(), exclude_directories: ['__pycache__'])
