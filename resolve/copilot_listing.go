package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
)

var copilotEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;")

func copilotEntry(v *Verdict) Entry {
	return v.xmlEntry("", "name", v.ID, "description", copilotEscapes.Replace(v.reading.summary), "location", copilotLocation(v.source))
}

func copilotLocation(src *source) string {
	switch {
	case src.layer == builtInLayer:
		return "builtin"
	case src.layer == projectLayer:
		return "project"
	case src.named != Place{}:
		return "custom"
	default:
		return "user"
	}
}

// copilotOrigin is the kind of a source, which is finer than its location.
func copilotOrigin(s *setup, src *source) string {
	location, base := copilotLocation(src), placeAt(src.dir).base
	switch {
	case src.guest != "" || src.named != Place{}:
		return location
	case src.layer == userLayer:
		return src.dir
	case src.layer == projectLayer && base != s.Launch && files.Within(base, s.Launch):
		return "inherited"
	default:
		return location
	}
}

// sortForCopilot goes by falling rank, and sorts each run of one origin by ID.
func sortForCopilot(s *setup, verdicts []*Verdict) {
	slices.Reverse(verdicts)
	for len(verdicts) > 0 {
		origin, end := copilotOrigin(s, verdicts[0].source), 1
		for end < len(verdicts) && copilotOrigin(s, verdicts[end].source) == origin {
			end++
		}
		slices.SortFunc(verdicts[:end], func(a, b *Verdict) int { return strings.Compare(a.ID, b.ID) })
		verdicts = verdicts[end:]
	}
}

func listCopilot(s *setup, verdicts []*Verdict) Listing {
	sortForCopilot(s, verdicts)
	configured, _ := strconv.Atoi(s.env("SKILL_CHAR_BUDGET")) // anything but a number means the default
	budget := &Budget{Unit: "characters", Limit: cmp.Or(s.world.host.Budget, max(configured, 0), 15_000)}
	entries, whole := wholeEntries(verdicts), 0
	for _, entry := range entries {
		if budget.Used += text.UTF16.Len(entry.Text) + len("\n"); entry.Estimate {
			budget.Used += entry.unseen - text.UTF16.Len("…")
		}
		if budget.Used <= budget.Limit {
			whole++
		}
	}
	var names []string
	for i := whole; i < len(entries); i++ {
		name := verdicts[i].ID
		if i < len(entries)-1 {
			name += ","
		}
		entries[i], names = verdicts[i].bareEntry(name), append(names, name)
	}
	closing := "</available_skills>"
	if names != nil {
		closing = "Additional skills available (invoke by name): " + strings.Join(names, " ") + "\n" + closing
	}
	listing := enclosed("<available_skills>", entries[:whole], closing)
	listing.Entries, listing.Budget = entries, budget
	return listing
}
