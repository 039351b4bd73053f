package references

import (
	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// mistake is why a name calls nothing.
type mistake struct {
	rule     *rule.Rule
	severity rule.Severity
	cause    message.Message
	advice   message.Message
	meant    resolve.Callable // its ID is "" if that is not known
	key      key
}

// key is equal for the calls that have one cause.
type key struct {
	plugin string // its name, which its copies share
	kind   kind
	detail string
}

// kind is what the author has got wrong.
type kind int

const (
	noSuchName  kind = iota // the detail is the name
	otherPrefix             // the detail is the prefix that is written, or ""
	staleList
	otherFolder
	fileForName // the name of a subagent's file instead of its name field
	shortName   // the detail is what the real name has more
	otherPlugin // the detail is the plugin that has the part
	skillForSubagent
	subagentForSkill
)

// meaning gives a mistake the part that is certainly meant.
func (m *mistake) meaning(meant resolve.Callable) *mistake {
	m.meant, m.advice = meant, message.New("Write %s.", meant.ID)
	return m
}

// perhaps gives a mistake the part that is probably meant.
func (m *mistake) perhaps(meant resolve.Callable) *mistake {
	m.meant, m.advice = meant, message.New("Did you mean %s?", meant.ID)
	return m
}

// at returns the finding on one call.
func (m *mistake) at(r *resolve.Runtime, path string, call skill.Invocation) finding.Occurrence {
	problem := message.New("%s will not find %s: %s.", r.Actor(), text.Excerpt(call.ID), m.cause)
	if call.Form == skill.BySubagentType {
		problem = message.New("%s will not find the subagent %s: %s.", r.Actor(), text.Excerpt(call.ID), m.cause)
	}
	f := finding.Finding{
		Path: path, Span: call.Span, Severity: m.severity, Rule: m.rule, Runtimes: []string{r.Name},
		Message: message.Sentences(problem, m.advice),
	}
	if id := m.meant.ID; id != "" {
		f.Fixes = []change.Set{change.Replacement(path, call.Span, id)}
	}
	return finding.Occurrence{Finding: f, Key: m.key}
}
