package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"skillsp/internal/text"
)

const (
	claudeCodeCut     = 1536
	claudeCodeShare   = 0.01
	claudeCodeOpening = "The following skills are available for use with the Skill tool:\n"
)

var (
	claudeCodeEscapes = strings.NewReplacer("<", "&lt;", ">", "&gt;")
	claudeCodeBreaks  = regexp.MustCompile(`[\r\n\t]+`)
)

// entryKey is all that an entry for Claude Code depends on, besides the reading.
type entryKey struct {
	id, label string
	most      int
}

func claudeCodeEntry(v *Verdict) Entry {
	allowed, label := v.resolution.allowance, claudeCodeLabel(v)
	if allowed.nameOnly[v.ID] && v.source.layer != pluginLayer {
		entry := v.entryOf("- " + label)
		entry.unseen = 0
		return entry
	}
	return v.reading.entry.Get(entryKey{v.ID, label, cmp.Or(allowed.perEntry, claudeCodeCut)}, func(key entryKey) Entry {
		return describedForClaudeCode(v, label, key.most)
	})
}

func describedForClaudeCode(v *Verdict, label string, most int) Entry {
	shown := claudeCodeEscapes.Replace(v.reading.summary)
	if strings.ContainsAny(shown, "\r\n\t") {
		shown = claudeCodeBreaks.ReplaceAllString(shown, " ")
	}
	if text.UTF16.Len(shown) <= most {
		entry := v.entryOf("- " + label + ": " + shown)
		entry.unseen = min(entry.unseen, most)
		return entry
	}
	shown = text.UTF16.Cut(shown, most-1)
	entry := v.entryOf("- " + label + ": " + shown + "…")
	kept := len(strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(shown))
	if described := len(v.Description); kept < described || v.reading.summary == v.Description {
		entry.cutAt("description", kept, most)
	} else {
		entry.cutAt("when_to_use", max(0, kept-described-len(" - ")), most)
	}
	return entry
}

// claudeCodeLabel adds a skill's name to its ID, if the skill can be called by it.
func claudeCodeLabel(v *Verdict) string {
	name := v.reading.name
	alias := v.source.prefix + strings.TrimPrefix(name, v.source.prefix)
	if name == "" || alias == v.ID || strings.ContainsFunc(name, unicode.IsSpace) {
		return v.ID
	}
	taken := slices.ContainsFunc(v.resolution.namesakes(alias), func(other *Verdict) bool {
		return other.ID == alias && other.loads() && len(other.reading.gates) == 0
	})
	if taken {
		return v.ID
	}
	return v.ID + " (" + claudeCodeEscapes.Replace(alias) + ")"
}

// claudeCodeRising orders skills by rank, and so that within a source the first
// by name comes last.
func claudeCodeRising(a, b *Verdict) int {
	if a.source.rank != b.source.rank || a.Path == "" {
		return a.source.rank - b.source.rank
	}
	return cmp.Or(localeCompare(b, a), strings.Compare(b.Path, a.Path))
}

func orderForClaudeCode(verdicts []*Verdict) {
	sortReversed(verdicts, func(a, b *Verdict) int {
		own := func(v *Verdict) bool { return v.reading.command && v.source.layer != pluginLayer }
		if a.Path != "" && a.source.rank == b.source.rank || own(a) && own(b) {
			return localeCompare(a, b)
		}
		return b.source.rank - a.source.rank
	})
}

// claudeCodeBudget counts three characters for a token, as the default model
// with its window of a million does; the older ones with 200,000 count four.
func claudeCodeBudget(s *setup) int {
	window, perToken := cmp.Or(s.world.host.ContextWindow, 1_000_000), 3
	if window <= 200_000 {
		perToken = 4
	}
	fromEnv, _ := strconv.Atoi(s.env("SLASH_COMMAND_TOOL_CHAR_BUDGET")) // anything else counts as unset
	return cmp.Or(s.world.host.Budget, max(fromEnv, 0), max(1, int(float64(window*perToken)*cmp.Or(s.allowance.share, claudeCodeShare))))
}

func listClaudeCode(s *setup, verdicts []*Verdict) Listing {
	verdicts = slices.DeleteFunc(verdicts, func(v *Verdict) bool { return v.activated })
	orderForClaudeCode(verdicts)
	entries := wholeEntries(verdicts)
	budget := &Budget{Unit: "characters", Limit: claudeCodeBudget(s), Used: max(0, len(entries)-1)}
	for i, entry := range entries {
		budget.Used += claudeCodeWidth(verdicts[i].reading, entry)
	}
	if budget.Used > budget.Limit {
		fitClaudeCode(s, verdicts, entries, budget.Limit-budget.Used)
	}
	listing := enclosed(claudeCodeOpening, entries, "")
	listing.Budget = budget
	return listing
}

// claudeCodeWidth measures an entry in columns, so a Chinese character counts twice.
func claudeCodeWidth(r *reading, e Entry) int {
	width := r.width.Get(e.Text, text.Width)
	if e.unseen > 0 {
		return width - 1 + e.unseen // an ellipsis stands for the text
	}
	return width
}

// fitClaudeCode bares the entries, and then gives each text back that still
// fits, the most used first. room is what the whole entries leave of the budget.
func fitClaudeCode(s *setup, verdicts []*Verdict, entries []Entry, room int) {
	type yielder struct {
		at, extra int
		bare      string
		uses      float64
	}
	usage := s.manifest(under(cmp.Or(s.homeFromEnv("CLAUDE_CONFIG_DIR"), s.home()), ".claude.json")).root.Get("skillUsage")
	yielders := make([]yielder, 0, len(verdicts))
	for i, v := range verdicts {
		keeps := v.Path == "" && slices.ContainsFunc(claudeCodeBuiltIns, func(b claudeCodeBuiltIn) bool { return b.id == v.ID && !b.yields })
		if bare := "- " + claudeCodeLabel(v); !keeps && entries[i].Text != bare {
			extra := claudeCodeWidth(v.reading, entries[i]) - text.Width(bare)
			yielders, room = append(yielders, yielder{i, extra, bare, numberOf(usage.Get(v.ID, "usageCount"))}), room+extra
		}
	}
	slices.SortStableFunc(yielders, func(a, b yielder) int { return cmp.Compare(b.uses, a.uses) })
	for _, y := range yielders {
		if y.extra <= room {
			room -= y.extra
		} else {
			entries[y.at] = verdicts[y.at].bareEntry(y.bare)
		}
	}
}
