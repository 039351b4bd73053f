"""Reads a JSON list of sources. Prints null for each that does not compile, and else the names and strings in it."""

import ast
import json
import sys
import warnings


def facts(source):
    try:
        compile(source.encode(), "source", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, SystemError):
        return None
    names, strings = [], []
    nodes = list(ast.walk(ast.parse(source.encode())))
    parts = {id(part) for node in nodes if type(node).__name__ in ("JoinedStr", "TemplateStr") for part in node.values}
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.append(node.id)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in parts:
            strings.append(node.value)
    return {"Names": names, "Strings": strings}


warnings.simplefilter("ignore")
json.dump([facts(source) for source in json.load(sys.stdin.buffer)], sys.stdout)
