package sidcode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

const defaultAgent = "general-purpose"

var builtInAgents = []string{defaultAgent, "explore", "plan", "verify", "task", "summarize"}

// readAgent returns the subagent type of a fork, unless it is built in. Other files decide whether it exists.
func readAgent(r *frontmatter.File) driver.Item {
	name, span := r.Text("agent"), r.Doc.ValueSpan("agent")
	r.Notes = slices.DeleteFunc(r.Notes, func(n driver.Note) bool { return n.Rule == rule.FieldValue && n.Span == span })
	if name == "" || slices.Contains(builtInAgents, name) || r.Misreading.Affects("agent") {
		return driver.Item{}
	}
	return driver.Item{Text: strings.Clone(name), Span: span}
}

func setUpAgents(s *driver.Setup) {
	s.DefinedValues = func(now driver.Machine) []string { return customAgents(s, now) }
	s.ValueNotes = agentNotes
}

// customAgents returns the subagent types that files define. Their folders are scanned like those of skills.
func customAgents(s *driver.Setup, now driver.Machine) (names []string) {
	bases := []string{claudeDir(s), homeDir(s)}
	for _, dir := range folders.ChainBelowHome(s.Machine) {
		bases = append(bases, driver.Under(dir, ".claude"), driver.Under(dir, ".sid-code"))
	}
	for _, base := range bases {
		if base == "" {
			continue
		}
		for _, c := range s.Scan(&driver.Source{Dir: driver.Under(base, "agents"), Shape: s.Model.Shape}) {
			name := cmp.Or(now.Document(c.Path).Front.Root.Get("name").Str(), c.Stem)
			if !slices.Contains(names, name) && !slices.Contains(builtInAgents, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// agentNotes notes a subagent type that sid-code does not know. Types are compared in exact case.
func agentNotes(d *driver.Draft, now driver.Machine) []driver.Note {
	agent := traitsOf(d.Summary).agent
	if agent.Text == "" {
		return nil
	}
	known := slices.Concat(builtInAgents, customAgents(d.Setup, now))
	if slices.Contains(known, agent.Text) {
		return nil
	}
	note := driver.Note{
		Rule: rule.FieldValue, Span: agent.Span, Impact: driver.Alters,
		Effect: message.New("run this fork as %s, with every tool", defaultAgent),
		Cause:  message.New("it has no subagent type %s", text.Quote(agent.Text)),
	}
	near := text.Nearest(agent.Text, known)
	switch {
	case near == "":
		note.Impact = driver.Advice
		note.Effect = message.New("run this fork as %s, with every tool, unless a plugin or --agents adds the type", defaultAgent)
		note.Advice = message.New("Define it in .sid-code/agents, or write %s.", message.Or(builtInAgents))
	case isBorrowed(d.Path) && slices.Contains(claudeAgents, agent.Text):
		note.Impact = driver.Advice
		note.Advice = message.New("Claude Code needs this spelling, so put a copy with agent: %s in .sid-code.", near)
	default:
		note.Advice = message.New("Did you mean %s?", text.Excerpt(near))
		note.Fixes = []change.Set{change.Guess(message.New("Change to %s", near), d.Path, text.Edit{Span: agent.Span, New: tree.ScalarYAML(near)})}
	}
	return []driver.Note{note}
}

// claudeAgents are the built-in types that Claude Code spells differently.
var claudeAgents = []string{"Explore", "Plan"}
