dev.skein.bench.BenchCommand
