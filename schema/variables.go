package schema

import "strings"

// Variable is a placeholder that a runtime replaces in the body of a skill, a command or a subagent.
type Variable struct {
	Name       string // as it is written, such as ${NAME}
	Meaning    Meaning
	Help       string
	PluginOnly bool // it has a value only in a plugin
	InHooks    bool // the runtime also sets it for the commands of hooks
}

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

// BareName returns the variable's name without the dollar sign and the braces.
func (v Variable) BareName() string { return strings.Trim(v.Name, "${}") }
