foreach name, source : dense_sources
  py.extension_module(name, source, c_args: ['-mavx2'], install: true, subdir: 'wenmai/algorithms/avx2')
endforeach
