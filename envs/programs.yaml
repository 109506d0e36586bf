# The external programs, for `--sdm conda`. There is no Python here on purpose: scripts then run
# in the interpreter that Rhizoflow is installed in.
channels:
  - conda-forge
  - bioconda
  - nodefaults
# Ranges, since Bioconda has only later builds for ARM. Both ends give the same PSSMs and families.
dependencies:
  - blast >=2.12,<2.18
  - cd-hit =4.8.1
  - mmseqs2 >=14,<19
