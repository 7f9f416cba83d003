version: 1
checks:
  - "*"
  - "-acc-shallow-copy"
severities:
  acc-unbound-thread: error
exclude:
  - "third_party/"
  - "*.gen.c"
flags:
  - "-Iinclude"
  - "-DNAME=\"a b\""
compiler: nvhpc@25.5
devices: 4
thread-starters:
  - name: "Pool::submit"
    callable: 2
binders:
  - name: "gpu::use"
    device: 1
device-allocators:
  - name: "pool_alloc"
  - name: "arena_alloc"
    out: 2
