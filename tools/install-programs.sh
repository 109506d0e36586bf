#!/bin/bash
# Installs BLAST+, CD-HIT and MMseqs2 if they are missing, or prints the command that does.
set -eo pipefail
. "$(dirname "$0")/packages.sh"

apt=() brew=() conda=()
need() { command -v "$1" >/dev/null || { apt+=("$2"); brew+=("$3"); conda+=("$4"); }; }
need psiblast ncbi-blast+ blast blast
need cd-hit cd-hit brewsci/bio/cd-hit cd-hit
need mmseqs mmseqs2 mmseqs2 mmseqs2

if [ ${#apt[@]} = 0 ] || apt_install "${apt[@]}"; then exit 0; fi
if command -v brew >/dev/null; then
  command="brew install ${brew[*]}"
elif command -v conda >/dev/null || ! command -v apt-get >/dev/null; then
  command="conda install -c conda-forge -c bioconda ${conda[*]}"
else
  command="sudo apt-get install ${apt[*]}"
fi
ask_for "Some programs are missing." "$command"
