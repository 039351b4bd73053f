package hooks

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/memo"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Code returns the calls of a hook, with spans in src, the text of its file.
// With args there is one call, and no shell. PowerShell is not read.
func (h Hook) Code(src string) shell.Script {
	if h.Command == nil || h.Get("shell").Str() == "powershell" {
		return shell.Script{}
	}
	if !h.UsesShell() {
		return h.program(src)
	}
	code := shell.Parse(h.Command.Text)
	at := bytePlaces(h.Command, src)
	place := func(span *text.Span) {
		if span.Empty() || span.End > len(at) {
			*span = h.Command.Span
		} else {
			*span = text.Span{Start: at[span.Start].Start, End: at[span.End-1].End}
		}
	}
	for i, call := range code.Calls {
		place(&code.Calls[i].Span)
		for j, word := range call.Words {
			place(&call.Words[j].Span)
			for k := range word.Variables {
				place(&word.Variables[k].Span)
			}
		}
	}
	for i := range code.Inherited {
		place(&code.Inherited[i].Span)
	}
	return code
}

// UsesShell reports whether a shell reads the command. With args, the command is the name of a program.
func (h Hook) UsesShell() bool { return !h.Get("args").Is(tree.List) }

// leadingVariable matches a variable at the start of a path, also as the value of an option.
var leadingVariable = memo.Regexp(`^(?:--?[\w-]+=)?(\$\{(\w+)\})(?:/|$)`)

// program returns the one call of a hook with args. The runtime replaces its variables as text, so they are
// only in Inherited.
func (h Hook) program(src string) (code shell.Script) {
	call := shell.Call{Span: h.Command.Span}
	for _, n := range append([]*tree.Node{h.Command}, h.Get("args").Items...) {
		call.Words = append(call.Words, shell.Word{Span: n.Locate(src, text.Span{End: len(n.Text)}), Text: n.Text})
		if at := leadingVariable().FindStringSubmatchIndex(n.Text); at != nil {
			span := n.Locate(src, text.Span{Start: at[2], End: at[3]})
			code.Inherited = append(code.Inherited, shell.Variable{Name: n.Text[at[4]:at[5]], Span: span})
		}
	}
	code.Calls = []shell.Call{call}
	return code
}

// bytePlaces returns the position in src of each byte of a value, up to the first
// character that is written as an escape.
func bytePlaces(n *tree.Node, src string) (at []text.Span) {
	locate := n.Locator(src)
	for len(at) < len(n.Text) {
		r, size := utf8.DecodeRuneInString(n.Text[len(at):])
		found := locate(text.Span{Start: len(at), End: len(at) + size})
		if found == n.Span && !unicode.IsSpace(r) {
			break
		}
		for range size {
			at = append(at, found)
		}
	}
	return at
}

var interpreters = []string{"sh", "bash", "zsh", "source", "python", "node", "ruby", "perl", "php"}

// ScriptOf returns the word that names the file which a call runs, and the
// program that reads it; "" if the file is started directly.
func ScriptOf(call shell.Call) (script shell.Word, interpreter string, ok bool) {
	words := call.Words
	if len(words) > 1 && words[0].Text == "exec" {
		words = words[1:]
	}
	interpreter = strings.TrimRight(path.Base(words[0].Text), "0123456789.")
	if !slices.Contains(interpreters, interpreter) {
		return words[0], "", strings.Contains(words[0].Text, "/")
	}
	words = words[1:]
	if len(words) > 0 && words[0].Text == "-u" {
		words = words[1:]
	}
	if len(words) == 0 || strings.HasPrefix(words[0].Text, "-") {
		return shell.Word{}, "", false
	}
	return words[0], interpreter, true
}
