package shellargs

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// valuesOf returns how many values the option of a branch in a loop takes.
func valuesOf(arm usage.Arm, outcomes []outcome) usage.Argument {
	option := usage.Argument{Ends: endsScript(outcomes)}
	switch {
	case arm.Action != usage.Stop:
		option.Min = max(arm.Words-1, 0)
		option.Max = option.Min
	case slices.ContainsFunc(outcomes, func(o outcome) bool { return o.shifts > 1 }):
		option.Max = 1
	}
	return option
}

// describeOption adds the option that a branch names, if it names one.
func (r *reader) describeOption(b branch, option usage.Argument, s *state) {
	for _, pattern := range b.patterns {
		name, isJoined := strings.CutSuffix(pattern, "=*")
		if !isName(name) || name[0] != '-' || strings.Trim(name, "-") == "" || slices.Contains(option.Names, name) {
			continue
		}
		r.work += len(s.command.Options) / 16
		earlier := s.command.Option(name)
		switch {
		case earlier != nil && option.Max > 0:
			earlier.Min, earlier.Max = option.Min, option.Max
		case earlier != nil && isJoined:
			earlier.Max = max(earlier.Max, 1)
		case earlier == nil:
			option.Names = append(option.Names, name)
			if isJoined && option.Max == 0 {
				option.Min, option.Max = 1, 1
			}
		}
	}
	if option.Names != nil {
		option.Span, option.Greedy = b.span, true
		option.Help = r.helpOf(b, option.Name())
		s.command.Options = append(s.command.Options, &option)
	}
}

// describeWords adds the positional argument that a branch in a loop takes. It returns the one that has choices.
func (r *reader) describeWords(b branch, arm usage.Arm, choices *usage.Argument, s *state) *usage.Argument {
	for _, pattern := range b.patterns {
		takesAny := pattern == "*" && b.body != nil && arm.Action != usage.Next
		if !isWord(pattern) && !takesAny {
			continue
		}
		if choices == nil {
			choices = &usage.Argument{Names: []string{"ARG"}, Max: usage.Unlimited, Span: b.span}
			s.command.Positionals = append(s.command.Positionals, choices)
		}
		if takesAny {
			choices.OpenChoices = true
			return nil
		}
		addChoice(choices, pattern)
	}
	return choices
}

func (s *state) roleOf(position usage.Position) described {
	for _, d := range s.described {
		if d.position == position {
			return d
		}
	}
	return described{}
}

// describeBefore adds a positional argument for each word before a position that has no role yet.
func (r *reader) describeBefore(end usage.Position, s *state) {
	for offset := range min(end.Offset, unknownShifts) {
		position := usage.Position{Loops: end.Loops, Offset: offset}
		if s.roleOf(position) != (described{}) {
			continue
		}
		argument := &usage.Argument{Names: []string{"ARG"}, Min: 1, Max: 1}
		for name, v := range s.variables {
			isFirst := argument.Span.Empty() || v.span.Start < argument.Span.Start ||
				v.span == argument.Span && strings.ToUpper(name) < argument.Names[0]
			if v.isCopy && v.position == position && isFirst {
				argument.Names[0], argument.Span = strings.ToUpper(name), v.span
			}
		}
		r.work += len(s.variables)
		s.command.Positionals = append(s.command.Positionals, argument)
		s.described = append(s.described, described{position: position, argument: argument})
	}
}

// helpOf returns the text after a name in the script's usage text, or else the comment on the line of its branch.
func (r *reader) helpOf(b branch, name string) string {
	if r.helpLines == nil {
		r.helpLines = helpLines(r.src)
	}
	help, ok := r.helpLines[name]
	if !ok {
		rest := r.src[b.span.End:min(b.span.End+maxHelpLine, len(r.src))]
		code, comment, _ := strings.Cut(text.LineAt(rest, 0).In(rest), " # ")
		if text.EndsInAny(strings.TrimSpace(code), ");") {
			help = strings.TrimSpace(comment)
		}
	}
	return strings.Clone(help)
}

const maxHelpLine = 300

// helpLines finds the lines such as "  -o, --out FILE   Where to write", which may be in a comment or an echo.
func helpLines(src string) map[string]string {
	found := map[string]string{}
	for line := range strings.Lines(src) {
		line = strings.TrimSpace(line)
		if _, printed, ok := strings.Cut(line, `"`); ok && strings.HasPrefix(line, "echo ") {
			line = strings.TrimSuffix(printed, `"`)
		}
		form, help, ok := strings.Cut(strings.TrimLeft(line, "# "), "  ")
		help = strings.TrimLeft(help, " #-")
		if !ok || len(line) > maxHelpLine || help == "" || strings.ContainsAny(form, `)"$`) {
			continue
		}
		for i, name := range strings.FieldsFunc(form, func(c rune) bool { return strings.ContainsRune(" ,|=", c) }) {
			if (i == 0 || name[0] == '-') && found[name] == "" {
				found[name] = help
			}
		}
	}
	return found
}
