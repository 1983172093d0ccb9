"""Run Python snippets, and print each one's columns and last line: python uses_snippets.py SNIPPET..."""

import contextlib
import io
import runpy
import sys

import lightgbm


def run(script: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        made = runpy.run_path(script)
    inputs = made["table"][made["columns"]]
    assert inputs.notna().any().all(), f"{script} lost a column's values"
    assert len(made["predict"](made["model"], made["table"])) == len(inputs), f"{script} does not predict"
    if made["columns"]:
        data = lightgbm.Dataset(inputs, params={"verbose": -1}).construct()
        assert data.get_feature_name() == made["columns"], f"LightGBM changes a name of {script}"
    print(" ".join(made["columns"]), printed.getvalue().splitlines()[-1], sep="\t")


if __name__ == "__main__":
    for script in sys.argv[1:]:
        run(script)
