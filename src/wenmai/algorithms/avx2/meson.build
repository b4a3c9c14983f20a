foreach name, source : dense_sources
  args = ['-mavx2'] + dense_args.get(name, [])
  py.extension_module(name, source, c_args: args, install: true, subdir: 'wenmai/algorithms/avx2')
endforeach
