package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// spec is the open Agent Skills format. It defines no folders and no
// precedence, so it judges each skill alone, wherever it lies.
var spec = &Runtime{
	Name: "spec", Title: "Agent Skills", actor: "a client of the open format",
	folder: ".agents", markers: []string{".agents"},
	shape: &shape{depth: 1},
	parse: parseSpec, unit: text.CodePoints, strictUTF8: true, read: readSpec,
	merge: func([]*Verdict) {},
	entry: specEntry, list: availableSkills,
}

func parseSpec(src string, yaml yamlParser) (*tree.Node, bool) {
	block, _, ok := fenced(strings.TrimPrefix(src, text.BOM), isDashes)
	if !ok {
		return nil, false
	}
	fields, ok := yaml.unique(block)
	return fields, ok && (fields == nil || fields.Is(tree.Map))
}

func readSpec(r *reading) {
	r.describe(r.text("description"))
	if name := strings.TrimSpace(r.text("name")); name != "" {
		r.id = name
		readSpecName(r, name)
	}
	if strings.HasPrefix(r.doc.Text, text.BOM) {
		// The format is silent on this, but both reference validators refuse it.
		r.note(Note{
			Kind: "file-encoding", Span: r.doc.Anchor(), Impact: Drops, Evidence: Inferred,
			Effect: "fail validation", Cause: bomCause, Advice: bomAdvice,
			Fixes: []change.Set{change.Sure(bomTitle, r.path, text.Edit{Span: text.Span{End: len(text.BOM)}})},
		})
	}
	pairs := r.doc.Front.Root.Get("metadata").Entries()
	if i := slices.IndexFunc(pairs, func(p tree.Pair) bool { return !p.Value.Is(tree.String) }); i >= 0 {
		r.noteOn("metadata", Note{
			Kind: "field-type", Span: pairs[i].Key.Span, Impact: Advice,
			Cause: "The open format wants only strings in metadata, and " + text.Excerpt(pairs[i].Key.Text) + " is " + pairs[i].Value.Kind.String(),
		})
	}
}

func readSpecName(r *reading, name string) {
	switch fault := nameFault(name); {
	case fault != "":
		r.drop("name", r.badName(name, fault))
	case !isASCII(name):
		note := r.badName(name, "The open format's validators disagree on letters outside a to z, as in "+text.Quote(name))
		note.Impact = Advice
		r.noteOn("name", note)
		fallthrough
	default:
		r.checkFolderName(name)
	}
}

var specEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#x27;")

// specEntry follows the reference library's to-prompt command.
func specEntry(v *Verdict) Entry {
	return v.entryOf(strings.Join([]string{
		"<skill>",
		"<name>", specEscapes.Replace(v.ID), "</name>",
		"<description>", specEscapes.Replace(strings.TrimSpace(v.Description)), "</description>",
		"<location>", filepath.ToSlash(v.Path), "</location>",
		"</skill>",
	}, "\n"))
}
