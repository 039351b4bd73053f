package findings

import (
	"cmp"
	"maps"
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// totals says what was checked, and counts the findings of each severity.
func totals(r Report, afterFix bool) message.Message {
	count := map[rule.Severity]int{}
	fixable := 0
	for _, f := range r.Findings {
		count[f.Severity]++
		if f.Fixable {
			fixable++
		}
	}
	var found nonZero
	found.add(count[rule.Error], message.Count(count[rule.Error], "error"))
	found.add(count[rule.Warning], message.Count(count[rule.Warning], "warning"))
	found.add(count[rule.Info], message.Count(count[rule.Info], "info"))
	found.add(count[rule.Hint], message.Count(count[rule.Hint], "hint"))
	if len(found) == 0 {
		return message.New("%s: no findings.", describeChecked(r.Checked))
	}
	line := message.New("%s: %s.", describeChecked(r.Checked), message.Series(found))
	if fixable == 0 || afterFix {
		return line
	}
	return message.Sentences(line, message.New("--fix can fix %s.", message.Number(fixable)))
}

// guesses counts the findings that have a best guess, by rule. It is the zero message if there is none.
func guesses(r Report) message.Message {
	const maxNamed = 3
	count := map[string]int{}
	total := 0
	for _, f := range r.Findings {
		if f.Guessable {
			count[f.Rule.Name]++
			total++
		}
	}
	names := slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
	switch len(names) {
	case 0:
		return message.Message{}
	case 1:
		return message.New("--fix --unsafe-fixes --rule %s applies a best guess for %s; --diff previews it.", names[0], message.Count(total, "finding"))
	}
	rules := make([]message.Message, len(names))
	for i, name := range names {
		rules[i] = message.New("%s in %s", message.Number(count[name]), name)
	}
	if len(names) > maxNamed+1 {
		rules = append(rules[:maxNamed], message.New("the rest in %s", message.Count(len(names)-maxNamed, "other rule")))
	}
	return message.New("--fix --unsafe-fixes --rule NAME applies a best guess for %s: %s.", message.Count(total, "finding"), message.And(rules))
}

// describeChecked counts the skills and the parts of plugins. If there are none, it counts the other files.
func describeChecked(c workspace.Counts) message.Message {
	var parts, others nonZero
	parts.add(c.Skills, message.Count(c.Skills, "skill"))
	parts.add(c.Subagents, message.Count(c.Subagents, "subagent"))
	parts.add(c.Commands, message.Count(c.Commands, "command"))
	parts.add(c.Hooks, message.Count(c.Hooks, "hooks file"))
	parts.add(c.Manifests, message.Count(c.Manifests, "manifest"))
	parts.add(c.Marketplaces, message.Count(c.Marketplaces, "marketplace"))
	others.add(c.Settings, message.Count(c.Settings, "settings file"))
	others.add(c.Catalogs, message.Count(c.Catalogs, "catalog"))
	others.add(c.Others, message.Count(c.Others, "other file"))
	return cmp.Or(message.And(parts), message.And(others), message.Count(0, "skill"))
}

// ignored counts what comments and settings kept out of the report. It is the zero message if they kept nothing out.
func ignored(r Report) message.Message {
	var parts nonZero
	parts.add(len(r.Suppressed), message.New("%s suppressed", message.Count(len(r.Suppressed), "finding")))
	parts.add(r.Excluded, message.New("%s excluded", message.Count(r.Excluded, "path")))
	if len(parts) == 0 {
		return message.Message{}
	}
	return message.New("%s; --no-ignores reports all.", message.Series(parts))
}

// nonZero is a list of counts that leaves out those that are 0.
type nonZero []message.Message

func (list *nonZero) add(n int, count message.Message) {
	if n > 0 {
		*list = append(*list, count)
	}
}
