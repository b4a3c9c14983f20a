project('wenmai', 'c', meson_version: '>=1.3')

# Ordinary Python files that Cython compiles in its pure Python mode.
compiled = [
  'analysis',
  'document',
  'shortcuts',

  'algorithms/local',
  'algorithms/markov',
  'algorithms/lattice',

  'core/hashtable',
  'core/memory',
  'core/trie',

  'display/buffer',
  'display/conllu',
  'display/jsonl',
  'display/plain',
  'display/table',

  'entities/gazetteer',
  'entities/quantities',
  'entities/spans',
  'entities/terms',

  'hmm/alphabet',

  'labelling/decoder',
  'labelling/examples',
  'labelling/features',
  'labelling/given',
  'labelling/hmm/clues',
  'labelling/hmm/emissions',
  'labelling/labeller',
  'labelling/learner',
  'labelling/memm',
  'labelling/neural/inputs',
  'labelling/neural/loss',
  'labelling/neural/runner',
  'labelling/observer',
  'labelling/scorer',
  'labelling/spelling',
  'labelling/words',

  'segment/atoms',
  'segment/attributes',
  'segment/cutter',
  'segment/jieba',
  'segment/joiner',
  'segment/matcher',
  'segment/search',
  'segment/userwords',

  'text/addresses',
  'text/characters',
  'text/columns',
  'text/context',
  'text/cues',
  'text/english',
  'text/graphemes',
  'text/lines',
  'text/matching',
  'text/numbers',
  'text/scanner',
  'text/sentences',
  'text/signs',
  'text/tokens',
  'text/wordlist',
]

# The dense kernels are built twice from one source; algorithms/__init__.py picks a build.
dense = ['algorithms/adagrad', 'algorithms/chain', 'algorithms/linear', 'algorithms/passes', 'algorithms/pruning']
dense += ['algorithms/layers', 'algorithms/trigrams']

py = import('python').find_installation(pure: false)
cc = meson.get_compiler('c')
cython = [
  find_program('cython'), '-3', '--depfile', '-I', meson.project_source_root() / 'src',
  '-X', 'boundscheck=False,wraparound=False,cdivision=True,auto_pickle=False',
]

# Without fused multiply-adds, both builds round alike and so give the same answers.
add_project_arguments(
  cc.get_supported_arguments(
    '-ftree-vectorize', '-fno-tree-loop-distribute-patterns',
    '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-Wno-unused-function',
  ),
  language: 'c',
)

# Short loops of constant length must be unrolled, and the passes keep wide tiles in registers only if
# GCC inlines them and vectorises before it unrolls.
dense_args = {
  'linear': cc.get_supported_arguments('-fpeel-loops'),
  'passes': cc.get_supported_arguments(
    '-O3', '--param=max-inline-insns-single=2000', '--param=max-completely-peel-times=2',
  ),
}

dense_sources = {}
foreach module : compiled + dense
  package = import('fs').parent('wenmai' / module)
  name = import('fs').name(module)
  source = custom_target(
    input: 'src/wenmai' / module + '.py',
    output: module.underscorify() + '.c',
    depfile: module.underscorify() + '.c.dep',
    command: [cython, '@INPUT@', '-o', '@OUTPUT@'],
  )
  if module in dense
    dense_sources += {name: source}
  else
    py.extension_module(name, source, install: true, subdir: package)
  endif
endforeach

# Meson needs a folder for each build, since the two give their modules the same names.
subdir('src/wenmai/algorithms/baseline')
if host_machine.cpu_family() == 'x86_64' and cc.get_argument_syntax() == 'gcc'
  subdir('src/wenmai/algorithms/avx2')
endif

install_subdir('src/wenmai', install_dir: py.get_install_dir(), exclude_directories: ['__pycache__'])
