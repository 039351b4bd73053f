package audit

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// minSharing is how many skills must have the same grant for a report to say it once.
const minSharing = 3

// SharedGrant is a list of tools that several skills pre-approve.
type SharedGrant struct {
	Name   message.Message
	Skills message.Message // it counts them, and names all
	Row    Row
}

func isGrant(a Ability) bool { return a.Group == Granted }

func grantName(number int) message.Message { return message.New("shared grant %d", number) }

// toolsKey is equal for the same tools in any order.
func toolsKey(grants []Ability) message.Message {
	return message.Lines(slices.Compact(slices.SortedFunc(slices.Values(texts(grants)), message.Compare))...)
}

// ShareGrants returns the grants that several skills have, and the subjects with rows that refer to those.
func ShareGrants(subjects []Subject) (shared []SharedGrant, marked []Subject) {
	var keys []message.Message
	members, tools := map[message.Message][]int{}, map[message.Message][]Ability{}
	for i, s := range subjects {
		grants := slices.DeleteFunc(slices.Clone(s.Abilities), func(a Ability) bool { return !isGrant(a) })
		if s.Type != Skill || len(byFile(grants)) != 1 || grants[0].Path != s.Path {
			continue
		}
		key := toolsKey(grants)
		if members[key] == nil {
			keys = append(keys, key)
			tools[key] = grants
		}
		members[key] = append(members[key], i)
	}
	marked = slices.Clone(subjects)
	for _, key := range keys {
		if len(members[key]) < minSharing {
			continue
		}
		number := len(shared) + 1
		var names []string
		for _, i := range members[key] {
			marked[i].sharedGrant = number
			names = append(names, text.Excerpt(subjects[i].ID))
		}
		shared = append(shared, SharedGrant{
			Name:   grantName(number),
			Skills: message.New("%s: %s", message.Count(len(names), "skill"), message.Series(names)),
			Row:    Row{Group: Granted, Text: message.Series(texts(tools[key]))},
		})
	}
	return shared, marked
}

// grantRows gives the files that pre-approve the same tools one row.
func grantRows(run []Ability) (rows []Row) {
	inFiles := byFile(run)
	counts := map[message.Message]int{}
	for _, grants := range inFiles {
		counts[toolsKey(grants)]++
	}
	for _, grants := range inFiles {
		key, tools := toolsKey(grants), message.Series(texts(grants))
		switch count := counts[key]; {
		case count == 1:
			rows = append(rows, rowOf(grants[0], tools))
		case count > 1:
			rows = append(rows, rowOf(grants[0], message.New("%s (in %s)", tools, message.Count(count, "file"))))
		}
		delete(counts, key)
	}
	return rows
}
