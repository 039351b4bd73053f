package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Kinds returns the outlines of Nexent's guide, the default first.
func Kinds() []string { return []string{"agent", "tool"} }

// The tag also marks the skill as one for a runtime that follows tags.
const examplesTag = `<reference path="examples.md" />` + "\n"

// Languages returns the languages of the templates, the default first.
func Languages() (all []string) {
	for _, t := range skill.Templates() {
		all = append(all, t.Language)
	}
	return all
}

// template returns the template for an accepted request.
func (request *Request) template() skill.Template {
	return skill.Templates()[slices.Index(Languages(), request.Language)]
}

func draft(r *resolve.Runtime, dir string, request Request) ([]change.Create, error) {
	switch {
	case request.Kind != "" && !r.FollowsTags(), len(request.Parameters) > 0 && !r.ReadsParameters():
		return nil, message.Errorf("a skill for %s has no kind and no parameters", r.Title)
	case request.Kind != "" && !slices.Contains(Kinds(), request.Kind):
		return nil, message.Errorf("there is no kind %s: choose %s", text.Quote(request.Kind), message.Or(Kinds()))
	}
	main := filepath.Join(dir, skill.FileName)
	template := request.template()
	head := opening(request, fieldComments(r, template.FieldAdvice))
	if r.ReadsNameRaw() {
		head = strings.Replace(head, tree.ScalarYAML(request.Name), request.Name, 1)
	}
	if !r.FollowsTags() {
		return []change.Create{{Path: main, Text: head + template.Outlines[""]}}, nil
	}
	sideFiles, err := parameterFiles(dir, request.Parameters, template)
	return append([]change.Create{
		{Path: main, Text: head + template.Outlines[cmp.Or(request.Kind, Kinds()[0])] + "\n" + template.ExamplesHeading + examplesTag},
		{Path: filepath.Join(dir, skill.ExamplesName), Text: template.Examples},
	}, sideFiles...), err
}

// fieldComments returns optional fields as comments, each with its advice, for a runtime that has them all.
func fieldComments(r *resolve.Runtime, advice skill.FieldAdvice) (comments string) {
	for _, optional := range []struct{ key, value, advice string }{
		{"when_to_use", advice.WhenToUseExample, advice.WhenToUse},
		{resolve.ManualKey, "true", advice.ManualOnly},
		{"context", "fork", advice.Fork},
	} {
		field, known := r.Fields().Lookup(optional.key)
		if !known {
			return ""
		}
		comments += "# " + optional.advice + "\n# " + cmp.Or(field.Preferred, field.Name) + ": " + optional.value + "\n"
	}
	return comments
}

// opening returns the frontmatter, which ends with some comments, and the title.
func opening(request Request, comments string) string {
	description := tree.ScalarYAML(request.Description)
	if strings.Contains(request.Description, `\`) {
		description = tree.QuoteYAML(request.Description) // some runtimes add quotes, and escape nothing
	}
	title := strings.ToUpper(request.Name[:1]) + strings.ReplaceAll(request.Name[1:], "-", " ")
	return "---\nname: " + tree.ScalarYAML(request.Name) + "\ndescription: " + description + "\n" + comments + "---\n\n# " + title + "\n\n"
}

var parameterName = memo.Regexp(`^[\pL_][\pL\pN_.-]*$`)

func parameterFiles(dir string, parameters []string, template skill.Template) ([]change.Create, error) {
	if len(parameters) == 0 {
		return nil, nil
	}
	empty := map[string]string{"string": `""`, "number": "0", "boolean": "false", "array": "[]", "object": "{}"}
	var declared, values strings.Builder
	seen := map[string]bool{}
	for _, parameter := range parameters {
		name, kind, _ := strings.Cut(parameter, ":")
		kind = cmp.Or(kind, "string")
		switch {
		case !parameterName().MatchString(name):
			return nil, message.Errorf("%s is not a valid parameter name: use letters, digits and _", text.Quote(name))
		case !slices.Contains(schema.ParameterTypes(), kind):
			return nil, message.Errorf("there is no type %s: choose %s", text.Quote(kind), message.Or(schema.ParameterTypes()))
		case seen[name]:
			return nil, message.Errorf("the parameter %s is given twice", text.Quote(name))
		}
		seen[name] = true
		fmt.Fprintf(&declared, "%s:\n  type: %s\n  required: false\n%s\n", tree.ScalarYAML(name), kind, template.ParameterLine(name))
		fmt.Fprintf(&values, "%s: %s\n", tree.ScalarYAML(name), empty[kind])
	}
	return []change.Create{
		{Path: filepath.Join(dir, "config", "schema.yaml"), Text: declared.String()},
		{Path: filepath.Join(dir, "config", "config.yaml"), Text: values.String()},
	}, nil
}
