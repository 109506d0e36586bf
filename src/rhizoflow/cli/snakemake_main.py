"""Snakemake's own command, which starts a quarter sooner with fewer scans for garbage."""

import runpy

from rhizoflow.hardware import collect_garbage_rarely

if __name__ == "__main__":
    collect_garbage_rarely()
    runpy.run_module("snakemake", run_name="__main__", alter_sys=True)
