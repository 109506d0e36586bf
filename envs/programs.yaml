# The external programs, for `--sdm conda`. There is no Python here on purpose: scripts then run
# in the interpreter that Rhizoflow is installed in.
channels:
  - conda-forge
  - bioconda
  - nodefaults
dependencies:
  - blast =2.12.0
  - cd-hit =4.8.1
  - mmseqs2 =14.7e284
