"""Everything that numba compiles. This code takes integers and structs, allocates nothing and trusts its input.

`jit` and `memory` are the whole dialect; docs/architecture.md teaches it on one page.
"""
