package schema

import (
	"slices"
	"strings"
)

// Construct is a tag or a helper function that a Nexent skill's body may use.
type Construct struct {
	Name, Usage string
	Snippet     string // with tab stops, as editors write them
	Help        string
}

// Parameters returns the names of a helper's parameters, and how many of them are required.
func (c Construct) Parameters() (names []string, required int) {
	_, list, _ := strings.Cut(strings.TrimSuffix(c.Usage, ")"), "(")
	for parameter := range strings.SplitSeq(list, ", ") {
		name, _, optional := strings.Cut(parameter, "=")
		names = append(names, name)
		if !optional {
			required++
		}
	}
	return names, required
}

var tags = []Construct{
	{
		"reference", `<reference path="FILE" />`, `<reference path="$1" />`,
		"Points Nexent's model to a file that it reads only when needed. The path starts at the skill's folder and must stay inside it.",
	},
	{
		"use_script", `<use_script path="SCRIPT" />`, `<use_script path="$1" />`,
		"Declares a bundled Python or shell script, which Nexent's model runs with `run_skill_script`. " +
			"The path starts at the skill's folder and must stay inside it.",
	},
	{"code", "<code>…</code>", "<code>\n$1\n</code>",
		"An example that Nexent's agent can run, usually Python. The agent marks its own code with the same tag."},
}

var helpers = []Construct{
	{
		"run_skill_script", "run_skill_script(skill_name, script_path, params=None)", `run_skill_script("$1", "$2")`,
		"Runs a `.py` or `.sh` script of the named skill and returns what it prints. " +
			"`params` is one string, split like a command line but without a shell. The dict in Nexent's guide fails since version 2.0.2. " +
			"The script has 300 seconds, and does not start in the skill's folder.",
	},
	{
		"read_skill_md", "read_skill_md(skill_name, additional_files=None)", `read_skill_md("$1", ["$2"])`,
		"Returns the named skill's SKILL.md or, given a list of paths, only those files. `.md` may be left off a path.",
	},
	{
		"read_skill_config", "read_skill_config(skill_name)", `read_skill_config("$1")`,
		"Returns `config.yaml` from the named skill's own folder as JSON. By Nexent's source, it does not read `config/config.yaml`.",
	},
	{
		"write_skill_file", "write_skill_file(skill_name, file_path, content)", `write_skill_file("$1", "$2", $3)`,
		"Writes a file into the named skill.",
	},
}

// Tags returns the body tags.
func Tags() []Construct { return slices.Clone(tags) }

// Helpers returns the helper functions.
func Helpers() []Construct { return slices.Clone(helpers) }

// Tag returns the body tag with a name.
func Tag(name string) (Construct, bool) { return named(tags, name) }

// Helper returns the helper function with a name.
func Helper(name string) (Construct, bool) { return named(helpers, name) }

func named(constructs []Construct, name string) (Construct, bool) {
	if i := slices.IndexFunc(constructs, func(c Construct) bool { return c.Name == name }); i >= 0 {
		return constructs[i], true
	}
	return Construct{}, false
}
