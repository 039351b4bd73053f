package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
)

// Kinds returns the outlines of Nexent's guide, the default first.
func Kinds() []string { return []string{"agent", "tool"} }

var outlines = map[string]string{
	"": `## Steps

1. Say what to do first.

## Result

Say what the user gets, and in which form.

## Limits

Say what this skill does not cover.
`,
	"agent": `## Workflow

1. Say what to do first.

## Domain knowledge

Give the facts and terms that the work needs.

## Limits

Say what this skill does not cover.

## Good practice

Say what a good result has, and what to avoid.
`,
	"tool": `## Parameters

Give the purpose and the format of each.

## Calls

Show how to call the tool.

## Results

Say what comes back, and in which form.

## Errors

Say what can go wrong, and what to do then.
`,
}

// The tag also marks the skill as one for a runtime that follows tags.
const examplesSection = `
## Examples

<reference path="examples.md" />
`

const examples = `# Examples

## A common request

Give the request, and the answer.

## A request that fails

Give the request, the error, and the way out.
`

func draft(r *resolve.Runtime, dir string, request Request) ([]change.Create, error) {
	switch {
	case request.Kind != "" && !r.Has(resolve.FollowsTags), len(request.Parameters) > 0 && !r.Has(resolve.HasParameters):
		return nil, fmt.Errorf("a skill for %s has no kind and no parameters", r.Title)
	case request.Kind != "" && !slices.Contains(Kinds(), request.Kind):
		return nil, fmt.Errorf("there is no kind %s: choose %s", text.Quote(request.Kind), text.Join(Kinds(), "or"))
	}
	description := tree.ScalarYAML(request.Description)
	if strings.Contains(request.Description, `\`) {
		description = tree.QuoteYAML(request.Description) // some runtimes add quotes, and escape nothing
	}
	title := strings.ToUpper(request.Name[:1]) + strings.ReplaceAll(request.Name[1:], "-", " ")
	head := "---\nname: " + tree.ScalarYAML(request.Name) + "\ndescription: " + description + "\n---\n\n# " + title + "\n\n"
	main := filepath.Join(dir, skill.FileName)
	if !r.Has(resolve.FollowsTags) {
		return []change.Create{{Path: main, Text: head + outlines[""]}}, nil
	}
	sideFiles, err := parameterFiles(dir, request.Parameters)
	return append([]change.Create{
		{Path: main, Text: head + outlines[cmp.Or(request.Kind, Kinds()[0])] + examplesSection},
		{Path: filepath.Join(dir, "examples.md"), Text: examples},
	}, sideFiles...), err
}

var parameterName = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

func parameterFiles(dir string, parameters []string) ([]change.Create, error) {
	if len(parameters) == 0 {
		return nil, nil
	}
	empty := map[string]string{"string": `""`, "number": "0", "boolean": "false", "array": "[]", "object": "{}"}
	var declared, values strings.Builder
	seen := map[string]bool{}
	for _, parameter := range parameters {
		name, kind, _ := strings.Cut(parameter, ":")
		switch kind = cmp.Or(kind, "string"); {
		case !parameterName.MatchString(name):
			return nil, fmt.Errorf("%s cannot name a parameter: use letters, digits and _", text.Quote(name))
		case !slices.Contains(schema.ParameterTypes(), kind):
			return nil, fmt.Errorf("there is no type %s: choose %s", text.Quote(kind), text.Join(schema.ParameterTypes(), "or"))
		case seen[name]:
			return nil, fmt.Errorf("the parameter %s is given twice", text.Quote(name))
		}
		seen[name] = true
		fmt.Fprintf(&declared, "%s:\n  type: %s\n  required: false\n  description_en: Say what %s is for, and its format.\n", tree.ScalarYAML(name), kind, name)
		fmt.Fprintf(&values, "%s: %s\n", tree.ScalarYAML(name), empty[kind])
	}
	return []change.Create{
		{Path: filepath.Join(dir, "config", "schema.yaml"), Text: declared.String()},
		{Path: filepath.Join(dir, "config", "config.yaml"), Text: values.String()},
	}, nil
}
