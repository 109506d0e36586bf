# How the shipped model was made. docs/model-card.md says where these files come from.
atlas:
  tissue: root
  orthogroups: data/atlas/orthogroups.tsv.gz
  family_sizes: data/function/Orthogroups.GeneCount.tsv.gz
  species:
    arabidopsis:
      proteome: data/root/arabidopsis_proteome.fasta.gz
      expression:
        - data/atlas/arabidopsis/e-geod-38612.tsv.gz
        - data/atlas/arabidopsis/klepikova.tsv.gz
      gff: data/atlas/arabidopsis/genes.bed.gz
      known_genes: data/function/arabidopsis.tsv.gz
      known_column: root
      go_terms: data/function/arabidopsis_go.tsv.gz
      interactions: data/ppi/arabidopsis_biogrid_intact/pairs.tsv.gz
      compared_scores: {QTG-Finder2: data/function/qtg_finder2_scores.tsv.gz}
    maize:
      proteome: data/root/maize_proteome.fasta.gz
      supported_genes: data/root/maize_supported_genes.txt
      expression:
        - data/atlas/maize/walley.tsv.gz
        - data/atlas/maize/sekhon.tsv.gz
      gff: data/atlas/maize/genes.bed.gz
      new_ids: {file: data/atlas/maize/ids.tsv.gz, column: v5}
    rice:
      proteome: data/atlas/rice/proteome.fasta.gz
      expression: data/atlas/rice/fu.tsv.gz
      gff: data/atlas/rice/genes.bed.gz
      known_genes: data/function/rice.tsv.gz
      known_column: root
      known_subsets: mutant
      compared_scores: {QTG-Finder2: data/function/qtg_finder2_scores.tsv.gz}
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
    - "Orthogroups and their sizes: OrthoFinder on 42 angiosperms, from the Niederhuth lab's study of DNA methylation and duplicate genes"
    - "Proteomes: TAIR10, maize 5b, and RAP-DB rice and Brassica oleracea from Ensembl Plants"
    - "Known genes of Arabidopsis: TAIR's GO annotations of September 2025, and its phenotypes of March 2018"
    - "Known genes of rice: funRiceGenes (Yao et al. 2018), OGRO (Yamamoto et al. 2012) and Oryzabase"
    - "GO terms of Arabidopsis: TAIR and the Gene Ontology Consortium, 2023"
    - "Arabidopsis interactions: BioGRID and IntAct to 2015, as compiled by the PhyHormInteractome project"
    - "Maize v5 IDs: Gramene, MaizeGDB and PLAZA"
