package naming

import (
	"cmp"
	"maps"
	"strings"

	"skillsp/internal/incremental"
)

// Named is how one skill writes its name.
type Named struct {
	path      string
	style     Style
	tolerated bool
}

// NewNamed returns how the skill at a path writes its name, given the name of its folder.
func NewNamed(path, name, folder string) Named {
	return Named{path, StyleOf(name, folder), Tolerated(name)}
}

// Compare orders skills by style, and then by path.
func (n Named) Compare(other Named) int {
	return cmp.Or(cmp.Compare(n.style.Form, other.style.Form), strings.Compare(n.style.Prefix, other.style.Prefix), strings.Compare(n.path, other.path))
}

// Tally counts the styles in a collection. It never changes, and the zero value is empty.
type Tally struct {
	Skills    int
	byStyle   map[Style]int
	tolerated incremental.Sorted[Named]
}

// With returns the tally without some skills, and with others.
func (t Tally) With(removed, added []Named) Tally {
	byStyle := make(map[Style]int, len(t.byStyle))
	maps.Copy(byStyle, t.byStyle)
	count := func(skills []Named, step int) (tolerated []Named) {
		for _, n := range skills {
			if n.style.Form == NoForm {
				continue
			}
			byStyle[n.style] += step
			if byStyle[n.style] == 0 {
				delete(byStyle, n.style)
			}
			if n.tolerated {
				tolerated = append(tolerated, n)
			}
		}
		return tolerated
	}
	return Tally{t.Skills - len(removed) + len(added), byStyle, t.tolerated.With(count(removed, -1), count(added, +1))}
}

// Count returns the number of skills that have a style.
func (t Tally) Count(style Style) int { return t.byStyle[style] }

// First returns the first path among the skills that have a style and a tolerated name, or "".
func (t Tally) First(style Style) string {
	for n := range t.tolerated.From(Named{style: style}) {
		if n.style == style {
			return n.path
		}
		break
	}
	return ""
}

// IsConvention reports whether so many skills share a style that it must be deliberate.
func (t Tally) IsConvention(style Style) bool { return IsHabit(t.byStyle[style], t.Skills) }

// IsHabit reports whether what some of a collection's skills do must be deliberate.
func IsHabit(some, all int) bool {
	const minSkills = 3
	return some >= minSkills && 2*some >= all
}
