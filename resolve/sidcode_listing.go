package resolve

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/text"
)

const (
	sidCodeCut       = 250
	sidCodeLeastText = 30 // below this only the ID is listed
	sidCodeOpening   = "<system-reminder>\n以下 Skills 可通过 skill 工具调用（按名称指定 skill 参数即可）：\n"
)

func sidCodeEntry(v *Verdict) Entry {
	if v.activated {
		return sidCodeLine(v, len(v.reading.summary)) // it is announced later, whole
	}
	return sidCodeLine(v, sidCodeCut)
}

func sidCodeLine(v *Verdict, most int) Entry {
	summary := v.reading.summary
	whole := strings.TrimSpace(summary)
	shown := text.UTF16.Cut(whole, most)
	entry := v.entryOf("- " + v.ID + ": " + shown)
	if entry.unseen = min(entry.unseen, most); len(shown) < len(whole) {
		lead := len(summary) - len(strings.TrimLeftFunc(summary, unicode.IsSpace))
		entry.cutAt(v.reading.summaryKey, lead+len(shown), most)
	}
	return entry
}

func listSidCode(s *setup, verdicts []*Verdict) Listing {
	compiled := func(v *Verdict) bool { return v.Path == "" && slices.Contains(sidCodeCompiled, v.ID) }
	// A replacement keeps the place of the skill that it replaces.
	place := func(v *Verdict) int {
		if compiled(v) {
			return s.nextRank() + 1
		}
		first := v.resolution.namesakes(v.ID)[0]
		if first.ShadowedBy == v && first.source.late == "" && !compiled(first) {
			return first.source.rank
		}
		return v.source.rank
	}
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int { return place(a) - place(b) })
	verdicts = slices.DeleteFunc(verdicts, func(v *Verdict) bool { return v.activated })

	host := s.world.host
	budget := &Budget{Unit: "characters", Limit: cmp.Or(host.Budget, host.ContextWindow*4/100, 8000)}
	cost := func(e Entry) int { return text.UTF16.Len(e.Text) + e.unseen + len("\n") }
	entries := make([]Entry, len(verdicts))
	var sharing []int
	kept, prefixes := 0, 0
	for i, v := range verdicts {
		entries[i] = sidCodeEntry(v)
		budget.Used += cost(entries[i])
		if compiled(v) && kept+cost(entries[i]) <= budget.Limit/2 {
			kept += cost(entries[i])
		} else {
			sharing, prefixes = append(sharing, i), prefixes+text.UTF16.Len("- "+v.ID+": \n")
		}
	}
	for _, i := range sharing {
		switch share := (budget.Limit - kept - prefixes) / len(sharing); {
		case budget.Used <= budget.Limit:
		case share < sidCodeLeastText:
			entries[i] = verdicts[i].bareEntry("- " + verdicts[i].ID)
		default:
			entries[i] = sidCodeLine(verdicts[i], min(share, sidCodeCut))
		}
	}
	listing := enclosed(sidCodeOpening, entries, "</system-reminder>")
	listing.Budget = budget
	return listing
}
