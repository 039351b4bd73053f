package server

import (
	"fmt"
	"slices"
	"strings"
)

// These markers compare a whole answer, with one argument for each of its items.

func (e *editor) expect(got, want []string) {
	if !slices.Equal(got, want) {
		e.fail("got %q", got)
	}
}

func (e *editor) short(file string) string { return strings.TrimPrefix(file, e.uri(".")+"/") }

func (e *editor) whole() object { return object{"textDocument": object{"uri": e.file}} }

// MarkReferences takes "FILE:LINE TEXT" for each reference, the declaration first.
func (e *editor) MarkReferences(place string, want ...string) {
	params := e.at(place)
	params["context"] = object{"includeDeclaration": true}
	// The watcher may not yet have told of an edit to a closed file.
	e.eventually(strings.Join(want, "\n"), func() string {
		var found []location
		e.call("textDocument/references", params, &found)
		var got []string
		for _, at := range found {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%d %s", e.short(at.URI), at.Range.Start.Line+1, e.covered(at.URI, at.Range))))
		}
		return strings.Join(got, "\n")
	})
}

type symbol struct {
	Name, ContainerName string
	Children            []symbol
}

func names(symbols []symbol, above string) (got []string) {
	for _, s := range symbols {
		name := above + s.Name
		if s.ContainerName != "" {
			name += " in " + s.ContainerName
		}
		got = append(append(got, name), names(s.Children, name+">")...)
	}
	return got
}

// MarkOutline takes "PARENT>NAME" for each nested symbol, or "NAME in PARENT" for a flat one.
func (e *editor) MarkOutline(want ...string) {
	var symbols []symbol
	e.call("textDocument/documentSymbol", e.whole(), &symbols)
	e.expect(names(symbols, ""), want)
}

// MarkSymbols searches the workspace.
func (e *editor) MarkSymbols(query string, want ...string) {
	var symbols []symbol
	e.call("workspace/symbol", object{"query": query}, &symbols)
	e.expect(names(symbols, ""), want)
}

// MarkLinks takes "TEXT FILE" for each link.
func (e *editor) MarkLinks(want ...string) {
	var links []struct {
		Range  extent
		Target string
	}
	e.call("textDocument/documentLink", e.whole(), &links)
	var got []string
	for _, link := range links {
		got = append(got, e.covered(e.file, link.Range)+" "+e.short(link.Target))
	}
	e.expect(got, want)
}

// MarkFolds takes "FIRST-LAST" for each range of lines.
func (e *editor) MarkFolds(want ...string) {
	var folds []struct{ StartLine, EndLine int }
	e.call("textDocument/foldingRange", e.whole(), &folds)
	var got []string
	for _, fold := range folds {
		got = append(got, fmt.Sprintf("%d-%d", fold.StartLine+1, fold.EndLine+1))
	}
	e.expect(got, want)
}

// MarkHints waits for the inlay hints, each behind the five bytes that it follows.
func (e *editor) MarkHints(want ...string) {
	src, params := e.content(e.file), e.whole()
	params["range"] = extent{End: e.position(src, len(src))}
	e.eventually(strings.Join(want, "\n"), func() string {
		var hints []struct {
			Position position
			Label    string
		}
		e.call("textDocument/inlayHint", params, &hints)
		var got []string
		for _, hint := range hints {
			at := e.offset(src, hint.Position)
			got = append(got, src[at-5:at]+" "+hint.Label)
		}
		return strings.Join(got, "\n")
	})
}
