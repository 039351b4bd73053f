package analysis

import (
	"skillsp/analysis/finding"
	"skillsp/analysis/overlap"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// checkOverlap reports the nearest skill that some runtime's model cannot tell from this one.
func checkOverlap(s *resolve.Skill, others Collection) []finding.Finding {
	if others.ConfusedWith == nil {
		return nil
	}
	var nearest overlap.Rival
	var key string
	runtimes := map[string][]string{} // by the rival's path
	for _, v := range s.Verdicts {
		if rival, ok := others.ConfusedWith(v); ok {
			if runtimes[rival.Path] = append(runtimes[rival.Path], v.Runtime.Name); rival.Likeness > nearest.Likeness {
				nearest = rival
				key, _ = v.Summary()
			}
		}
	}
	if nearest.Path == "" {
		return nil
	}
	theirs := resolve.Document(s.Site.View.Read(nearest.Path))
	return []finding.Finding{{
		Path: s.Path, Span: s.Doc.ValueSpan(key), Severity: rule.Hint, Rule: rule.DescriptionOverlap, Runtimes: runtimes[nearest.Path],
		Message: message.New("The model can hardly tell this skill from %s: %s. Say when to use which, or name the other skill.", text.Quoted(nearest.ID), wordsAlone(nearest)),
		Related: []resolve.Place{{Path: nearest.Path, Span: theirs.ValueSpan(nearest.Key), Label: message.New("the other skill")}},
	}}
}

// wordsAlone says, as a clause, in which words two descriptions differ.
func wordsAlone(r overlap.Rival) message.Message {
	ours, theirs := overlap.Few(r.Ours, text.Quoted), overlap.Few(r.Theirs, text.Quoted)
	switch {
	case r.Ours == nil && r.Theirs == nil:
		return message.New("it sees the same words for both")
	case r.Theirs == nil:
		return message.New("the words are the same, except that this one has %s", ours)
	case r.Ours == nil:
		return message.New("the words are the same, except that the other has %s", theirs)
	default:
		return message.New("only this one has %s, and only that one %s", ours, theirs)
	}
}
