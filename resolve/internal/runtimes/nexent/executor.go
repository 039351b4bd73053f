package nexent

import "skillsp/resolve/internal/driver"

// executor is smolagents 1.23.0, which runs the model's code unless a deployment chooses a sandbox. Its modules are
// BASE_BUILTIN_MODULES of smolagents and SAFE_PYTHON_INTERPRETER_IMPORTS of Nexent.
var executor = &driver.Executor{
	Modules: []string{
		"array", "base64", "bisect", "calendar", "cmath", "collections", "copy", "csv", "datetime", "decimal", "fractions",
		"functools", "hashlib", "heapq", "hmac", "itertools", "json", "math", "operator", "pprint", "queue", "random", "re",
		"stat", "statistics", "string", "textwrap", "time", "typing", "unicodedata", "uuid",
	},
	Refuses:   []string{"open", "match", ":="},
	DictUntil: "2.0.1", StringSince: "2.0.2",
}
