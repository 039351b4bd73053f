package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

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

func claudeCodeEntry(v *Verdict) Entry {
	allowed := v.resolution.allowance
	if allowed.nameOnly[v.ID] && v.source.layer != pluginLayer {
		entry := v.entryOf("- " + claudeCodeLabel(v))
		entry.unseen = 0
		return entry
	}
	most, shown := cmp.Or(allowed.perEntry, claudeCodeCut), claudeCodeEscapes.Replace(claudeCodeBreaks.ReplaceAllString(v.reading.summary, " "))
	if text.UTF16.Len(shown) <= most {
		entry := v.entryOf("- " + claudeCodeLabel(v) + ": " + shown)
		entry.unseen = min(entry.unseen, most)
		return entry
	}
	shown = text.UTF16.Cut(shown, most-1)
	entry := v.entryOf("- " + claudeCodeLabel(v) + ": " + shown + "…")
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
	taken := slices.ContainsFunc(v.resolution.namesakes(alias), func(other *Verdict) bool {
		return other.ID == alias && other.loads() && len(other.reading.gates) == 0
	})
	if name == "" || alias == v.ID || taken || strings.ContainsFunc(name, unicode.IsSpace) {
		return v.ID
	}
	return v.ID + " (" + claudeCodeEscapes.Replace(alias) + ")"
}

// claudeCodeRising orders skills by rank, and so that within a source the first
// by name comes last.
func claudeCodeRising() func(a, b *Verdict) int {
	names := collate.New(language.Und)
	return func(a, b *Verdict) int {
		if a.source.rank != b.source.rank || a.Path == "" {
			return a.source.rank - b.source.rank
		}
		return names.CompareString(b.ID, a.ID)
	}
}

func orderForClaudeCode(verdicts []*Verdict) {
	names := collate.New(language.Und)
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int {
		own := func(v *Verdict) bool { return v.reading.command && v.source.layer != pluginLayer }
		if a.Path != "" && a.source.rank == b.source.rank || own(a) && own(b) {
			return names.CompareString(a.ID, b.ID)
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
	for _, entry := range entries {
		budget.Used += claudeCodeWidth(entry)
	}
	if budget.Used > budget.Limit {
		fitClaudeCode(s, verdicts, entries, budget.Limit-budget.Used)
	}
	listing := enclosed(claudeCodeOpening, entries, "")
	listing.Budget = budget
	return listing
}

// claudeCodeWidth measures an entry in columns, so a Chinese character counts twice.
func claudeCodeWidth(e Entry) int {
	width := (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(e.Text)
	if e.unseen > 0 {
		return width - 1 + e.unseen // an ellipsis stands for the text
	}
	return width
}

// fitClaudeCode bares the entries, and then gives each text back that still
// fits, the most used first. room is what the whole entries leave of the budget.
func fitClaudeCode(s *setup, verdicts []*Verdict, entries []Entry, room int) {
	whole := slices.Clone(entries)
	var bared []int
	for i, v := range verdicts {
		keeps := v.Path == "" && slices.ContainsFunc(claudeCodeBuiltIns, func(b claudeCodeBuiltIn) bool { return b.id == v.ID && !b.yields })
		if bare := "- " + claudeCodeLabel(v); !keeps && entries[i].Text != bare {
			entries[i], bared = v.bareEntry(bare), append(bared, i)
			room += claudeCodeWidth(whole[i]) - claudeCodeWidth(entries[i])
		}
	}
	usage := s.manifest(under(cmp.Or(s.homeFromEnv("CLAUDE_CONFIG_DIR"), s.home()), ".claude.json")).root.Get("skillUsage")
	uses := func(i int) float64 { return numberOf(usage.Get(verdicts[i].ID, "usageCount")) }
	slices.SortStableFunc(bared, func(a, b int) int { return cmp.Compare(uses(b), uses(a)) })
	for _, i := range bared {
		if extra := claudeCodeWidth(whole[i]) - claudeCodeWidth(entries[i]); extra <= room {
			entries[i], room = whole[i], room-extra
		}
	}
}
