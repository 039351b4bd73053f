package schema

import (
	"regexp"
	"slices"
	"strings"
)

// Variable is a placeholder that a runtime replaces in a skill or in a part.
type Variable struct {
	Name       string // as it is written, such as ${NAME}
	Meaning    Meaning
	Help       string
	PluginOnly bool // it has a value only in a plugin

	// Ambiguous says that scripts and templates use the same name for values of their own.
	// Such a variable is not reported where nothing replaces it.
	Ambiguous bool
	// Mistakes are spellings that authors write for it, and that the runtime does not replace.
	Mistakes []string
}

// BareName returns the variable's name without the dollar sign and the braces.
func (v Variable) BareName() string { return strings.Trim(v.Name, "${}") }

// BaseDir is a spelling of the skill's folder that many published skills use. No modelled runtime replaces it.
const BaseDir = "{baseDir}"

// Meaning says what the value of a variable is, where a rule or an editor feature depends on that.
type Meaning int

// The meanings.
const (
	OtherValue Meaning = iota
	AllArguments
	SkillFolder
	PluginFolder
	ProjectFolder
)

// Suffix returns the ending that the name of such a variable has by convention, or "".
// Authors' own shell variables follow the convention too, and so do tools that are not modelled.
func (m Meaning) Suffix() string {
	switch m {
	case SkillFolder:
		return "SKILL_DIR"
	case PluginFolder:
		return "PLUGIN_ROOT"
	case ProjectFolder:
		return "PROJECT_DIR"
	default:
		return ""
	}
}

// Spellings are several ways to write one thing. Callers must not change them.
type Spellings []string

// In reports whether a text contains one of the spellings.
func (all Spellings) In(text string) bool {
	return slices.ContainsFunc(all, func(spelling string) bool { return strings.Contains(text, spelling) })
}

// Pattern returns a regular expression that matches any of the spellings. It captures nothing.
func (all Spellings) Pattern() string {
	quoted := make([]string, len(all))
	for i, spelling := range all {
		quoted[i] = regexp.QuoteMeta(spelling)
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

func (all Spellings) with(spelling string) Spellings {
	if slices.Contains(all, spelling) {
		return all
	}
	return append(all, spelling)
}
