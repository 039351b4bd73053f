package skill

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Pointer is a word with which a description sends the model to another skill, as in "For forms, see pdf-forms".
type Pointer struct {
	ID   string // a copy, which does not keep the text in memory
	Span text.Span
}

var (
	// "Use" alone is how a description speaks of its own skill. Each alternative has one group, for the name.
	pointer = memo.Regexp(`(?i)(?:\bsee(?: also)?|[,;(—] ?use|\bprefer|→|->|[参详请]见|[改请]用|[，；]使?用)` + pointed +
		`|\buse` + pointed + "[\"'`]?(?: skill)? instead")
	pointerSigns = []string{"ee ", "refer ", " instead", ", use", "; use", "(use", "— use", "—use", "→", "->", "见", "用"}
)

// readingMatter is what "see" means in ordinary English.
var readingMatter = strings.Fields("docs documentation readme reference references examples notes guide help details below above")

const pointed = `\s*(?:\bthe +)?["'` + "`" + `/]{0,2}\b([a-z\d](?:[\w:-]*[a-z\d])?)`

// Pointers returns the pointers in the description.
func (d *Document) Pointers() (found []Pointer) {
	const maxLength = 4096
	value := d.Front.Root.Get("description")
	description := value.Str()[:min(len(value.Str()), maxLength)]
	if !slices.ContainsFunc(pointerSigns, func(sign string) bool { return strings.Contains(description, sign) }) {
		return nil
	}
	for _, at := range pointer().FindAllStringSubmatchIndex(description, -1) {
		name := text.Span{Start: max(at[2], at[4]), End: max(at[3], at[5])}
		rest := description[name.End:]
		isPath := strings.HasPrefix(rest, "/") || len(rest) > 1 && rest[0] == '.' && isNameByte(rest[1])
		if !isPath && !slices.Contains(readingMatter, strings.ToLower(name.In(description))) {
			found = append(found, Pointer{strings.Clone(name.In(description)), value.Locate(d.Text, name)})
		}
	}
	return found
}
