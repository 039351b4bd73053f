package settings

import (
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

// Mention records an ID that is written inside a string.
func (f File) Mention(n *tree.Node, id string, anyCase bool) {
	at := strings.LastIndex(n.Text, id)
	if f.Path != "" && id != "" && at >= 0 {
		span := n.Locate(f.Src, text.Span{Start: at, End: at + len(id)})
		f.Mentions = append(f.Mentions, driver.Mention{ID: id, Path: f.Path, Span: span, AnyCase: anyCase})
	}
}

// MentionPrefixes records the IDs of the rules that end in a wildcard.
func MentionPrefixes(s *driver.Setup, rules []Rule, wildcards ...string) {
	known := map[driver.Place]int{}
	for i, m := range s.Mentions {
		known[driver.Place{Path: m.Path, Span: m.Span}] = i
	}
	for _, rule := range rules {
		for _, wildcard := range wildcards {
			id, ok := strings.CutSuffix(rule.ID, wildcard)
			at := strings.LastIndex(rule.At.Span.In(s.View.Read(rule.At.Path).Text), rule.ID)
			if !ok || id == "" || at < 0 {
				continue
			}
			span := text.Span{Start: rule.At.Span.Start + at, End: rule.At.Span.Start + at + len(id)}
			if i, ok := known[driver.Place{Path: rule.At.Path, Span: span}]; ok {
				s.Mentions[i].PrefixRule = rule.At.Span
			} else {
				s.Mentions = append(s.Mentions, driver.Mention{ID: id, Path: rule.At.Path, Span: span, PrefixRule: rule.At.Span, Optional: true})
			}
		}
	}
}
