"""Says what scripts do with command lines: "a" accepts, "e" exits successfully, "r" rejects.

Reads a JSON list of {"Script", "Lines", "Rerun"}, and writes a list with one string of letters for each.
Without "Rerun", a script is run once, and its parser gets all lines.
"""
import argparse
import io
import json
import sys


class Parsing(BaseException):
    pass


def capture(parser, *_):
    raise Parsing(parser)


def verdict(run):
    try:
        run()
    except SystemExit as stop:
        return "r" if stop.code else "e"
    except (IndexError, ValueError):  # older versions fail on some strange words
        return "r"
    return "a"


def run_script(code, line):
    sys.argv = ["script.py", *line]
    exec(code, {"__name__": "__main__"})


def verdicts(case):
    code = compile(case["Script"], "script.py", "exec")
    if case["Rerun"]:
        return "".join(verdict(lambda: run_script(code, line)) for line in case["Lines"])
    parse_args = argparse.ArgumentParser.parse_args
    argparse.ArgumentParser.parse_args = capture
    try:
        run_script(code, [])
    except Parsing as parsing:
        parser = parsing.args[0]
    argparse.ArgumentParser.parse_args = parse_args
    return "".join(verdict(lambda: parser.parse_args(line)) for line in case["Lines"])


argparse._ = lambda text: text  # translating and formatting take most of the time
argparse.ArgumentParser.format_usage = argparse.ArgumentParser.format_help = lambda _: ""
output = sys.stdout
sys.stdout = sys.stderr = io.StringIO()
try:
    json.dump([verdicts(case) for case in json.load(sys.stdin.buffer)], output)
finally:
    sys.stderr = sys.__stderr__
