package analysis

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/internal/validation"
	"skillsp/schema"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// shape reports each value that breaks the file's JSON Schema, with what the runtime does about it.
func (f *sideFile) shape(schemaErrors []validation.Place) {
	for _, m := range schemaErrors {
		// A value that does not parse has its own finding, and some of its lines may be missing.
		if m.Value.Salvaged || len(f.Problems) > 0 && len(m.Keys) < 2 {
			continue
		}
		span := m.Value.Span
		if span.Empty() && m.Key != nil {
			span = m.Key.Span
		}
		span.End = min(span.End, text.LineAt(f.src, span.Start).End)
		msg, fixes := f.schemaError(m)
		f.report(span, rule.Error, rule.ParameterShape, msg, fixes...)
	}
}

func (f *sideFile) schemaError(m validation.Place) (msg message.Message, fixes []change.Set) {
	switch {
	case len(m.Keys) == 0 && f.Rejection(f.isSchema).IsZero():
		return message.New("%s finds no parameters here: the file contains %s. Write a map with a key for each parameter.", f.reader, m.Value.Kind.Message()), nil
	case len(m.Keys) == 0:
		return message.New("%s will reject the upload when it reads the parameters: the file contains %s. Write a map with a key for each parameter.",
			f.reader, m.Value.Kind.Message()), nil
	case len(m.Keys) == 1:
		return message.New("%s will ignore this parameter: %s is %s, not a map. Put type and description on indented lines below it.",
			f.reader, text.Quote(m.Keys[0]), m.Value.Kind.Message()), nil
	case m.Keys[1] == "type":
		return f.unknownType(m.Value)
	case m.Keys[1] == "required":
		return f.looseRequired(m.Value)
	default:
		return message.New("%s is %s, but %s expects one string here.", m.Keys[1], m.Value.Kind.Message(), f.reader), nil
	}
}

func (f *sideFile) unknownType(value *tree.Node) (message.Message, []change.Set) {
	types := schema.ParameterTypes()
	problem := message.New("%s will show a plain text box: %s is not a parameter type.", f.reader, text.Quote(value.Text))
	if !value.Is(tree.String) {
		problem = message.New("%s will show a plain text box: the type is %s.", f.reader, value.Kind.Message())
	}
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
		return message.Sentences(problem, message.New("Write %s.", message.Or(types))), nil
	}
	return message.Sentences(problem, message.New("Write %s.", meant)), []change.Set{f.respell(value, meant)}
}

// looseRequired explains a value of required that is not a boolean. Nexent uses Python's truth test, in which any
// text is true.
func (f *sideFile) looseRequired(value *tree.Node) (message.Message, []change.Set) {
	on, ok := value.Switch()
	problem := message.New("required is %s, not a boolean.", value.Kind.Message())
	if value.Str() != "" && !on {
		problem = message.New("required is %s, not a boolean, and %s treats any text as true.", value.Kind.Message(), f.reader)
	}
	if !ok {
		return message.Sentences(problem, message.New("Write true or false.")), nil
	}
	word := strconv.FormatBool(on)
	fix := f.replace(value, word)
	fix.Safe = true
	return message.Sentences(problem, message.New("Write %s.", word)), []change.Set{fix}
}

// parameter checks what a JSON Schema cannot say of one parameter.
func (f *sideFile) parameter(p schema.Parameter) {
	f.value(p, p.Get("default"), message.New("The default of %s", text.Quote(p.Name)))
	f.dependency(p)
	f.comments(p)
	misspelt := false
	for _, pair := range p.Node.Pairs {
		keys := schema.ParameterKeys()
		near := text.Nearest(pair.Key.Text, keys)
		// description_de is a translation, not a typo.
		if near == "" || p.Get(near) != nil || slices.Contains(keys, pair.Key.Text) || strings.HasPrefix(pair.Key.Text, "description_") {
			continue
		}
		misspelt = true
		f.report(pair.Key.Span, rule.Warning, rule.KeyNearMiss,
			message.New("%s will ignore this key: a parameter has no %s. Did you mean %s?", f.reader, text.Quote(pair.Key.Text), near),
			f.respell(pair.Key, near))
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
		for _, pair := range f.Root.Pairs[:min(len(f.Root.Pairs), maxCandidates)] {
			if pair.Key.Text != p.Name {
				others = append(others, pair.Key.Text)
			}
		}
		reported := f.report(on.Span, rule.Warning, rule.ParameterDependency,
			message.New("%s will always show %s: no parameter is called %s.", f.reader, text.Quote(p.Name), text.Quote(on.Text)))
		f.suggest(reported, on, others, message.New("Name a parameter of this file, or remove depends_on."))
		return
	}
	const maxCycleLength = 10
	for name, steps := on.Text, 0; name != "" && steps < maxCycleLength; steps++ {
		if name == p.Name {
			msg := message.New("%s depends on itself, so %s can hide it with no way to bring it back. Remove this depends_on.", text.Quote(p.Name), f.reader)
			if steps > 0 {
				msg = message.New("%s depends on itself through %s, so %s can hide it with no way to bring it back. Remove this depends_on.",
					text.Quote(p.Name), text.Quote(on.Text), f.reader)
			}
			f.report(on.Span, rule.Warning, rule.ParameterDependency, msg)
			return
		}
		name = f.Root.Get(name, "depends_on").Str()
	}
}

// comments reports the comments next to or directly above a parameter's keys. Nexent appends them to the value, and
// they are reported where that changes the form.
func (f *sideFile) comments(p schema.Parameter) {
	for _, c := range parameters.Comments(f.src, p) {
		effect := mergedEffect(c.Pair)
		if effect.IsZero() {
			continue
		}
		start := max(text.LineAt(f.src, p.Span.Start).Start, len(f.src)-len(strings.TrimPrefix(f.src, text.BOM)))
		f.report(c.Span, rule.Warning, rule.ParameterComment,
			message.New("%s merges this comment into the value of %s, so %s. Move it above the parameter's name.", f.reader, c.Pair.Key.Text, effect),
			change.Guess(message.New("Move the comment above %s", text.Excerpt(p.Name)), f.path,
				text.Edit{Span: text.At(start), New: c.Span.In(f.src) + text.EOL(f.src)}, text.Edit{Span: c.Whole}))
	}
}

// mergedEffect says what text added to a value changes, as a clause. It is zero if nothing changes.
func mergedEffect(pair tree.Pair) message.Message {
	key, value := pair.Key.Text, pair.Value
	switch {
	case key == "required" && value.IsBool(false):
		return message.New("the parameter becomes required")
	case value.Str() == "":
		return message.Message{}
	case key == "type" && value.Text != "string":
		return message.New("the type is unknown and the form shows a plain text box")
	case key == "depends_on":
		return message.New("it names no parameter and is ignored")
	case key == "description" || key == "description_en" || key == "description_zh":
		return message.New("it becomes part of the text")
	default:
		return message.Message{}
	}
}

// thinText reports a parameter whose descriptions all have at most two words. Two words are enough if one is an
// acronym, as in "SMTP port", because it shows the format.
func (f *sideFile) thinText(p schema.Parameter) {
	span := p.Span
	cause := message.New("%s has no description", text.Quote(p.Name))
	for _, key := range []string{"description_zh", "description", "description_en"} {
		value := p.Get(key)
		switch {
		case value == nil || value.Is(tree.Null):
		case !value.Is(tree.String) || hasWords(value.Text, 3) || hasWords(value.Text, 2) && acronym().MatchString(value.Text):
			return
		case strings.TrimSpace(value.Text) != "":
			span = value.Span
			cause = message.New("%s says too little", text.Quote(strings.TrimSpace(value.Text)))
		}
	}
	f.report(span, rule.Hint, rule.ParameterTextThin, message.New("%s, and %s's guide asks for each parameter's purpose and format.", cause, f.reader))
}

var acronym = memo.Regexp(`[A-Z]{3}`)
