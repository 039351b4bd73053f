package script

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/python"
	"skillsp/internal/shell"
	"skillsp/internal/usage"
	"skillsp/internal/usage/clickargs"
	"skillsp/internal/usage/nodeargs"
	"skillsp/internal/usage/pyargs"
	"skillsp/internal/usage/shellargs"
)

// Language is the language of a script.
type Language int

// The languages. JavaScript includes TypeScript.
const (
	OtherLanguage Language = iota
	Python
	Shell
	JavaScript
)

// LanguageOfName returns the language that a file's extension shows.
func LanguageOfName(path string) Language {
	switch filepath.Ext(path) {
	case ".py":
		return Python
	case ".sh", ".bash":
		return Shell
	case ".js", ".mjs", ".cjs", ".ts", ".mts":
		return JavaScript
	}
	return OtherLanguage
}

// LanguageOf returns the language of a file. If its name has no extension, its #! line decides.
func LanguageOf(view *files.View, path string) Language {
	if filepath.Ext(path) != "" {
		return LanguageOfName(path)
	}
	first, _, _ := strings.Cut(view.Read(path).Text, "\n")
	switch {
	case !strings.HasPrefix(first, "#!"):
		return OtherLanguage
	case strings.Contains(first, "python"), strings.Contains(first, "uv run"):
		return Python
	case strings.Contains(first, "node"):
		return JavaScript
	case NamesShell(first):
		return Shell
	}
	return OtherLanguage
}

type (
	moduleKey     struct{}
	syntaxKey     struct{}
	shellErrorKey struct{}
	usageKey      Language
)

// Module returns the syntax tree of a Python script. If Python refuses the script's encoding, that is its error.
func Module(file *files.File) *python.Module {
	parsed := syntaxTree(file)
	return memo.Of(&file.Derived, moduleKey{}, func() *python.Module {
		err := parsed.EncodingError()
		if err == nil {
			return parsed
		}
		refused := *parsed
		refused.Error = err
		return &refused
	})
}

func syntaxTree(file *files.File) *python.Module {
	return memo.Of(&file.Derived, syntaxKey{}, func() *python.Module { return python.Parse(file.Text) })
}

// ShellError returns the syntax error of a shell script, or nil.
func ShellError(file *files.File) *shell.SyntaxError {
	return memo.Of(&file.Derived, shellErrorKey{}, func() *shell.SyntaxError { return shell.FirstSyntaxError(file.Text) })
}

// Usage returns what a script accepts on its command line, or nil if nothing is known about that.
func Usage(view *files.View, path string) *usage.Command {
	language := LanguageOf(view, path)
	if language == OtherLanguage {
		return nil
	}
	file := view.Read(path)
	return memo.Of(&file.Derived, usageKey(language), func() *usage.Command { return readUsage(file, language) })
}

func readUsage(file *files.File, language Language) *usage.Command {
	switch language {
	case Shell:
		return shellargs.Read(file.Text)
	case JavaScript:
		return nodeargs.Read(file.Text)
	}
	module := syntaxTree(file)
	if module.Error != nil {
		return nil
	}
	withArgparse, withClick := pyargs.Read(module), clickargs.Read(module)
	if withArgparse != nil && withClick != nil {
		return nil // either may get the command line
	}
	return cmp.Or(withArgparse, withClick)
}
