from rhizoflow.io import programs


def test_blast_is_told_not_to_report_to_ncbi(tmp_path, monkeypatch):
    stand_in = tmp_path / "psiblast"
    stand_in.write_text('#!/bin/sh\necho "2.12-report-$BLAST_USAGE_REPORT"\n')
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert programs.run("psiblast", cwd=tmp_path) == "2.12-report-false\n"
    assert programs.version("psiblast") == "2.12-report-false"
