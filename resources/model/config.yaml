# How the shipped model was made. docs/model-card.md says where these files come from.
atlas:
  tissue: root
  orthogroups: data/atlas/orthogroups.tsv.gz
  species:
    arabidopsis:
      proteome: data/root/arabidopsis_proteome.fasta.gz
      expression:
        - data/atlas/arabidopsis/e-geod-38612.tsv.gz
        - data/atlas/arabidopsis/klepikova.tsv.gz
      known_genes: data/atlas/arabidopsis/root_function.tsv.gz
      known_column: root
    maize:
      proteome: data/root/maize_proteome.fasta.gz
      supported_genes: data/root/maize_supported_genes.txt
      expression:
        - data/atlas/maize/walley.tsv.gz
        - data/atlas/maize/sekhon.tsv.gz
    rice:
      proteome: data/atlas/rice/proteome.fasta.gz
      expression: data/atlas/rice/fu.tsv.gz
      known_genes: data/atlas/rice/root_function.tsv.gz
      known_column: specific_root_keyword
    soybean:
      expression: data/atlas/soybean/almeida-silva.tsv.gz
    tomato:
      expression: data/atlas/tomato/pansol.tsv.gz
    cabbage:
      proteome: data/atlas/cabbage/proteome.fasta.gz
  sources:
    - "Arabidopsis expression: Klepikova et al. 2016, and Expression Atlas E-GEOD-38612"
    - "Maize expression: Walley et al. 2016 (Expression Atlas E-GEOD-50191), and Sekhon et al. 2013"
    - "Rice expression: Fu et al. 2016, as distributed with TSAPA"
    - "Soybean expression: Almeida-Silva et al. 2023"
    - "Tomato expression: the Gillis lab's pan-Solanum expression analysis"
    - "Orthogroups: OrthoFinder on 42 angiosperms, from the Niederhuth lab's study of DNA methylation and duplicate genes"
    - "Proteomes: TAIR10, maize 5b, and RAP-DB rice and Brassica oleracea from Ensembl Plants"
    - "Known root genes: TAIR's GO annotations of September 2025, and funRiceGenes (Yao et al. 2018)"
