foreach name, source : dense_sources
  py.extension_module(name, source, c_args: [], install: true, subdir: 'wenmai/algorithms/baseline')
endforeach
