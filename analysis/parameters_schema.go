package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// shape says what becomes of each value that breaks the file's JSON Schema.
func (f *sideFile) shape(misfits []schema.Misfit) {
	for _, m := range misfits {
		// What does not parse has its finding, and may have lost its lines.
		if m.Value.Salvaged || len(f.Problems) > 0 && len(m.Keys) < 2 {
			continue
		}
		span := m.Value.Span
		if span.Empty() && m.Key != nil {
			span = m.Key.Span
		}
		span.End = min(span.End, text.LineAt(f.src, span.Start).End)
		msg, fixes := f.misfit(m)
		f.report(span, rule.Error, rule.ParameterShape, msg, fixes...)
	}
}

func (f *sideFile) misfit(m schema.Misfit) (msg string, fixes []change.Set) {
	switch {
	case len(m.Keys) == 0 && f.Rejection(f.isSchema).IsZero():
		return fmt.Sprintf("%s finds no parameters here: the file holds %s. Write a map with a key for each.", f.reader, m.Value.Kind), nil
	case len(m.Keys) == 0:
		return fmt.Sprintf("%s will reject the upload as it reads the parameters: the file holds %s. Write a map with a key for each parameter.", f.reader, m.Value.Kind), nil
	case len(m.Keys) == 1:
		return fmt.Sprintf("%s will ignore this parameter: %s is %s, not a map. Put type and description on indented lines below it.",
			f.reader, text.Quote(m.Keys[0]), m.Value.Kind), nil
	case m.Keys[1] == "type":
		return f.unknownType(m.Value)
	case m.Keys[1] == "required":
		return f.looseRequired(m.Value)
	default:
		return fmt.Sprintf("%s is %s, but %s expects one string here.", m.Keys[1], m.Value.Kind, f.reader), nil
	}
}

func (f *sideFile) unknownType(value *tree.Node) (string, []change.Set) {
	types, cause := schema.ParameterTypes(), text.Quote(value.Text)+" is not a parameter type"
	if !value.Is(tree.String) {
		cause = "the type is " + value.Kind.String()
	}
	msg := fmt.Sprintf("%s will show a plain text box: %s. ", f.reader, cause)
	var meant string
	switch strings.ToLower(value.Text) {
	case "int", "integer", "float", "double":
		meant = "number"
	case "bool":
		meant = "boolean"
	case "str", "text":
		meant = "string"
	case "list":
		meant = "array"
	case "dict", "map":
		meant = "object"
	default:
		meant = text.Nearest(value.Text, types)
	}
	if meant == "" {
		return msg + "Write " + text.Join(types, "or") + ".", nil
	}
	return msg + "Write " + meant + ".", []change.Set{f.respell(value, meant)}
}

// looseRequired explains a required that is no boolean. Nexent goes by
// Python's idea of truth, in which any text is true.
func (f *sideFile) looseRequired(value *tree.Node) (string, []change.Set) {
	on, ok := value.Switch()
	msg := fmt.Sprintf("required is %s, not a boolean", value.Kind)
	if value.Str() != "" && !on {
		msg += ", and " + f.reader + " takes any text for true"
	}
	if !ok {
		return msg + ". Write true or false.", nil
	}
	word := strconv.FormatBool(on)
	fix := f.replace(value, word)
	fix.Safe = true
	return msg + ". Write " + word + ".", []change.Set{fix}
}

// parameter checks what a JSON Schema cannot say of one parameter.
func (f *sideFile) parameter(p schema.Parameter) {
	f.value(p, p.Get("default"), "The default")
	f.dependency(p)
	f.comments(p)
	misspelt := false
	for _, pair := range p.Node.Pairs {
		keys := schema.ParameterKeys()
		near := text.Nearest(pair.Key.Text, keys)
		// description_de is a translation, not a slip.
		if near == "" || p.Get(near) != nil || slices.Contains(keys, pair.Key.Text) || strings.HasPrefix(pair.Key.Text, "description_") {
			continue
		}
		misspelt = true
		f.report(pair.Key.Span, rule.Warning, rule.KeyNearMiss,
			fmt.Sprintf("%s will ignore this key: a parameter has no %s. Did you mean %s?", f.reader, text.Quote(pair.Key.Text), near), f.respell(pair.Key, near))
	}
	if !misspelt && len(f.Problems) == 0 {
		f.thinText(p)
	}
}

func (f *sideFile) dependency(p schema.Parameter) {
	on := p.Get("depends_on")
	if on.Str() == "" || len(f.Problems) > 0 {
		return
	}
	if !f.keys[on.Text] {
		var others []string
		for _, pair := range f.Root.Pairs[:min(len(f.Root.Pairs), mostCandidates)] {
			if pair.Key.Text != p.Name {
				others = append(others, pair.Key.Text)
			}
		}
		reported := f.report(on.Span, rule.Warning, rule.ParameterDependency,
			fmt.Sprintf("%s will always show %s: no parameter is called %s.", f.reader, text.Quote(p.Name), text.Quote(on.Text)))
		f.suggest(reported, on, others, "Name one of this file, or remove depends_on.")
		return
	}
	const longestCircle = 10
	for name, steps := on.Text, 0; name != "" && steps < longestCircle; steps++ {
		if name == p.Name {
			through := ""
			if steps > 0 {
				through = " through " + text.Quote(on.Text)
			}
			f.report(on.Span, rule.Warning, rule.ParameterDependency,
				fmt.Sprintf("%s depends on itself%s, so %s can hide it with no way to bring it back. Remove this depends_on.", text.Quote(p.Name), through, f.reader))
			return
		}
		name = f.Root.Get(name, "depends_on").Str()
	}
}

// comments reports those beside or directly above a parameter's keys, which
// Nexent appends to the value, where that changes the form.
func (f *sideFile) comments(p schema.Parameter) {
	for _, c := range parameters.Comments(f.src, p) {
		effect := mergedEffect(c.Pair)
		if effect == "" {
			continue
		}
		start := max(text.LineAt(f.src, p.Span.Start).Start, len(f.src)-len(strings.TrimPrefix(f.src, text.BOM)))
		f.report(c.Span, rule.Warning, rule.ParameterComment,
			fmt.Sprintf("%s merges this comment into the value of %s, so %s. Move it above the parameter's name.", f.reader, c.Pair.Key.Text, effect),
			change.Guess(message.New("Move the comment above %s", text.Excerpt(p.Name)), f.path,
				text.Edit{Span: text.At(start), New: c.Span.In(f.src) + text.EOL(f.src)}, text.Edit{Span: c.Whole}))
	}
}

// mergedEffect says what text added to a value changes, or "" for nothing.
func mergedEffect(pair tree.Pair) string {
	switch key, value := pair.Key.Text, pair.Value; {
	case key == "required" && value.IsBool(false):
		return "the parameter becomes required"
	case value.Str() == "":
		return ""
	case key == "type" && value.Text != "string":
		return "the type is unknown and the form shows a plain text box"
	case key == "depends_on":
		return "it names no parameter and is ignored"
	case key == "description" || key == "description_en" || key == "description_zh":
		return "it becomes part of the text"
	default:
		return ""
	}
}

// thinText reports a parameter none of whose texts says more than two bare
// words. An acronym, as in "SMTP port", is not bare: it tells the format.
func (f *sideFile) thinText(p schema.Parameter) {
	span, cause := p.Span, text.Quote(p.Name)+" has no description"
	for _, key := range []string{"description_zh", "description", "description_en"} {
		switch value := p.Get(key); {
		case value == nil || value.Is(tree.Null):
		case !value.Is(tree.String) || holdsWords(value.Text, 3) || holdsWords(value.Text, 2) && acronym.MatchString(value.Text):
			return
		case strings.TrimSpace(value.Text) != "":
			span, cause = value.Span, text.Quote(strings.TrimSpace(value.Text))+" says little"
		}
	}
	f.report(span, rule.Hint, rule.ParameterTextThin, fmt.Sprintf("%s, and %s's guide asks for each parameter's purpose and format.", cause, f.reader))
}

var acronym = regexp.MustCompile(`[A-Z]{3}`)
