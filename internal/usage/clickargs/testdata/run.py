"""Reads a JSON list of generated scripts with command lines. Prints for each line whether the script accepts it."""

import contextlib
import io
import json
import sys
import warnings

import typer.core


def accepts(code, words):
    sys.argv = ["script.py", *words]
    sys.stdin = io.StringIO("a\n" * 20)  # the answers to prompts
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            exec(code, {"__name__": "__main__"})
    except SystemExit as end:
        return not end.code
    return True


typer.core.rich = typer.core.HAS_RICH = None  # plain messages are much faster
warnings.simplefilter("ignore")
results = []
for script in json.load(sys.stdin.buffer):
    code = compile(script["Source"], "script.py", "exec")
    try:
        results.append([accepts(code, words) for words in script["Lines"]])
    except Exception:
        print(script["Source"], file=sys.stderr)
        raise
print(json.dumps(results))
