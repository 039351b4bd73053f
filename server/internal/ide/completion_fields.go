package ide

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// stem returns the name of a skill's folder, or of its flat file.
func stem(s *resolve.Skill) string {
	if s.Flat {
		return strings.TrimSuffix(filepath.Base(s.Path), ".md")
	}
	return filepath.Base(s.Dir)
}

// completeEmpty proposes a whole frontmatter.
func (p page) completeEmpty(offset int) []Proposal {
	line := text.LineAt(p.doc.Text, offset)
	line.End = max(line.Start, line.End)
	if strings.HasPrefix(line.In(p.doc.Text), text.BOM) {
		line.Start += len(text.BOM)
	}
	if strings.Contains(p.doc.Text[:line.Start], "-") {
		return p.completeFields(offset)
	}
	name := stem(p.owner)
	if !resolve.NameFault(name).IsZero() {
		name = "my-skill"
	}
	snippet := "---\nname: ${1:" + tree.ScalarYAML(name) + "}\ndescription: ${2:What it does. Use when the user asks for it.}\n---\n\n$0"
	return []Proposal{template(line, "--- frontmatter", snippet, text.EOL(p.doc.Text))}
}

func (p page) completeFields(offset int) (all []Proposal) {
	c, ok := tree.CursorYAML(p.doc.Text, p.doc.Front.Inner, offset)
	switch {
	case !ok:
	case c.OnKey && slices.Equal(c.Keys, []string{"script_outputs"}) && p.followsTags():
		all = p.completeFiles(p.owner, p.owner.Dir, c.Word, skill.IsScript)
	case !c.OnKey && strings.HasSuffix(c.Before, "Skill("):
		all = skillProposals(p.owner.Site, c.Word, p.snapshot.Mentionable(p.owner))
	case slices.Equal(c.Keys, []string{"name"}):
		all = skillFields(p.owner).completeYAML(p.doc.Text, c, stem(p.owner))
	default:
		all = skillFields(p.owner).completeYAML(p.doc.Text, c)
		if i := slices.IndexFunc(all, func(p Proposal) bool { return p.Label == "name" }); i >= 0 && len(c.Keys) == 0 {
			all[i].HasValues = true
		}
	}
	return all
}

func keyProposal(c tree.Cursor, key string) Proposal {
	proposal := word(c.Word, KeyKind, key)
	if proposal.Text = tree.ScalarYAML(key); !c.HasColon {
		proposal.Text += ": "
	}
	return proposal
}

// completeYAML proposes keys, and values: those of the catalogue and the given ones.
func (fs fieldSet) completeYAML(src string, c tree.Cursor, more ...string) []Proposal {
	if c.InList && c.Before == "" && fs.nests(c.Keys) {
		c.OnKey, c.Siblings = true, nil // the item is a new map
	}
	if c.OnKey {
		return fs.keyProposals(c, func(key string) Proposal { return keyProposal(c, key) })
	}
	if len(c.Keys) == 0 || strings.Count(c.Before, "(") != strings.Count(c.Before, ")") {
		return nil
	}
	if all, ok := fs.completeMatcher(src, c); ok {
		return all
	}
	return valueProposals(src, c, fs.values(c, more))
}

func valueProposals(src string, c tree.Cursor, values []string) (all []Proposal) {
	for _, value := range values {
		proposal := word(c.Word, ValueKind, value)
		if before := src[:c.Word.Start]; strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-") {
			proposal.Text = " " + value
		}
		all = append(all, proposal)
	}
	return all
}

// complete proposes keys and types in schema.yaml, and parameters in config.yaml.
func (ps parameters) complete(path string, offset int) (all []Proposal) {
	src := ps.owner.Site.View.Read(path).Text
	c, ok := tree.CursorYAML(src, text.Span{Start: len(src) - len(strings.TrimPrefix(src, text.BOM)), End: len(src)}, offset)
	addKey := func(key, detail, markdown string, values ...string) {
		if proposal := keyProposal(c, key); !slices.Contains(c.Siblings, key) {
			proposal.Detail, proposal.Markdown, proposal.HasValues = detail, markdown, len(values) > 0
			all = append(all, proposal)
		}
	}
	switch declares, sets := ok && path == ps.declared.Path, ok && path == ps.values.Path; {
	case declares && c.OnKey && len(c.Keys) == 0:
		for _, pair := range ps.values.Root.Entries() {
			addKey(pair.Key.Text, "", "")
		}
	case declares && c.OnKey && len(c.Keys) == 1:
		for _, key := range schema.ParameterKeys() {
			addKey(key, "", schema.ParameterHelp(key), ps.valuesOf(c.Keys[0], key)...)
		}
	case declares && !c.OnKey && len(c.Keys) == 2:
		all = valueProposals(src, c, ps.valuesOf(c.Keys[0], c.Keys[1]))
	case sets && c.OnKey && len(c.Keys) == 0:
		for _, p := range ps.all() {
			addKey(p.Name, text.Printable(p.Type), ps.about(p), ps.valuesOf(p.Name, "default")...)
		}
	case sets && !c.OnKey && len(c.Keys) == 1:
		all = valueProposals(src, c, ps.valuesOf(c.Keys[0], "default"))
	}
	return all
}

// valuesOf returns the values that one key of a parameter may take.
func (ps parameters) valuesOf(name, key string) (values []string) {
	switch own, _ := ps.named(name); {
	case key == "type":
		return schema.ParameterTypes()
	case key == "required", key == "default" && own.Type == "boolean":
		return []string{"true", "false"}
	case key == "depends_on":
		for _, other := range ps.all() {
			if other.Name != name {
				values = append(values, other.Name)
			}
		}
	}
	return values
}
