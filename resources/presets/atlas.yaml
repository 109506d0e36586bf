# An atlas: it scores a protein by what was measured for its relatives in several species.
# As it stands this runs a small example with SIMULATED species and expression. Name your own files.
atlas:
  # Take this line out when you name real data.
  simulated: true
  tissue: root
  # OrthoFinder's Orthogroups.tsv, or a table of species, gene and orthogroup.
  # Without it, MMseqs2 clusters the proteomes.
  orthogroups: atlas-example/Orthogroups.tsv
  species:
    simulated_a:
      proteome: atlas-example/simulated_a.fasta.gz
      # Two tables of one species show how far a single measurement can be trusted.
      expression: [atlas-example/simulated_a_1.tsv, atlas-example/simulated_a_2.tsv]
    simulated_b:
      proteome: atlas-example/simulated_b.fasta.gz
      expression: atlas-example/simulated_b_1.tsv
      # With such a list for two species, the atlas also gets a score for function.
      # known_genes: my_root_genes.txt
    simulated_c:
      proteome: atlas-example/simulated_c.fasta.gz
    simulated_d:
      expression: atlas-example/simulated_d_1.tsv
  sources:
    - Simulated from Swiss-Prot proteins, to show the workflow. The model predicts nothing real.
