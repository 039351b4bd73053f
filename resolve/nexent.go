package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// nexent discovers nothing: a skill is uploaded, from wherever it lies.
var nexent = &Runtime{
	Name: "nexent", Title: "Nexent",
	traits: []Trait{FollowsTags, HasParameters, UnpacksAtRoot},
	shape:  &shape{depth: 1},
	setUp: func(s *setup) {
		s.steps = func(*Verdict) []Step { return []Step{{Name: "reload", Text: "an edit needs a new upload"}} }
	},
	parse: parseNexent, dialect: tree.YAML11, unit: text.CodePoints, strictUTF8: true, read: readNexent,
	merge: mergeNexent,
	entry: func(v *Verdict) Entry { return v.xmlEntry("  ", "name", v.ID, "description", v.Description) },
	list:  availableSkills,
}

// looksLikeNexent reports whether a skill uses what only Nexent reads.
func looksLikeNexent(s *Skill) bool {
	body := s.Doc.Body()
	return len(body.Calls) > 0 ||
		slices.ContainsFunc(body.Tags, func(t skill.Tag) bool { return t.Name == "use_script" }) ||
		slices.ContainsFunc(body.References, func(r skill.Reference) bool { return r.Form == skill.InReferenceTag }) ||
		s.Site.View.IsFile(filepath.Join(s.Dir, "config", "schema.yaml"))
}

func parseNexent(src string, yaml yamlParser) (*tree.Node, bool) {
	block, closedLine, ok := fenced(src, isDashes)
	if !ok || !closedLine {
		return nil, false
	}
	block = mapLines(block, quoteForNexent)
	if fields, ok := yaml(block); ok && fields.Is(tree.Map) {
		return fields, true
	}
	return scanForNexent(block), true
}

// quoteForNexent is the rewrite that runs before every parse. It escapes
// quotes and leaves backslashes alone.
func quoteForNexent(line string) string {
	key, value, found := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	if !found || value == "" || strings.ContainsAny(line[:1], " \t#-") || strings.ContainsAny(value[:1], `"'|>`) ||
		!strings.ContainsAny(value, ":{}[],&*#?|-<>=!%@`") {
		return line
	}
	return key + `: "` + strings.ReplaceAll(value, `"`, `\"`) + `"`
}

// scanForNexent is the fallback for YAML that fails: it finds two fields.
func scanForNexent(block string) *tree.Node {
	lines := strings.Split(strings.ReplaceAll(block, "\r\n", "\n"), "\n")
	var pairs []string
	for _, key := range []string{"name", "description"} {
		i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, key+":") })
		if i < 0 {
			continue
		}
		value := strings.TrimSpace(lines[i][len(key)+1:])
		if key == "description" && strings.IndexAny(value, "|>") == 0 {
			rest := lines[i+1:]
			if end := slices.IndexFunc(rest, func(line string) bool { return line != "" && line[0] != ' ' && line[0] != '\t' }); end >= 0 {
				rest = rest[:end]
			}
			value = squeeze(strings.Join(rest, " "))
		}
		pairs = append(pairs, key, unquote(value))
	}
	return stringFields(pairs...)
}

func readNexent(r *reading) {
	r.describe(r.text("description"))
	name := r.text("name")
	if name == "" {
		return
	}
	r.id = name
	fault := nameFault(name)
	if fault == "" && !isASCII(name) {
		fault = text.Quote(name) + " is not in English letters"
	}
	switch note := r.badName(name, fault); {
	case name == "." || name == ".." || strings.ContainsAny(name, "/\\\x00"):
		r.drop("name", note)
	case fault != "":
		note.Impact, note.Effect = Alters, "accept this name, though its guide asks for lower-case words joined by hyphens"
		r.noteOn("name", note)
	}
}

// mergeNexent lets the first upload keep a name; the form ignores letter case.
func mergeNexent(verdicts []*Verdict) {
	firstWins(verdicts, func(v *Verdict) string { return strings.ToLower(v.ID) })
}
