package fields

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/server/internal/describe"
)

// Help says what the project wants of a key, how the judging runtimes read it, and then how the others in use do.
// If no judging runtime reads the key, it names all that do. It returns "" for a key that none of them knows.
func (fs Set) Help(keys ...string) string {
	key := keys[len(keys)-1]
	judging := fs.declaredHelp(keys)
	var ignoring, others []string
	for _, r := range fs.judging {
		if field, known := r.lookup(keys); known {
			judging = append(judging, message.New("%s (%s)", describe.Bold(r.runtime.Title), facts(field, key)).String(), field.Help)
		} else {
			ignoring = append(ignoring, r.runtime.Title)
		}
	}
	for _, r := range fs.others {
		matters := judging == nil || slices.Contains(fs.inUse, r.runtime)
		if field, known := r.lookup(keys); known && matters {
			others = append(others, "- "+message.New("%s (%s): %s", r.runtime.Title, facts(field, key), field.Help).String())
		}
	}
	if judging == nil && others == nil {
		return ""
	}
	parts := append([]string{text.CodeSpan(strings.Join(keys, "."))}, judging...)
	if ignoring != nil {
		parts = append(parts, message.New("Has no effect in %s.", message.Or(ignoring)).String())
	}
	switch {
	case judging == nil:
		parts = append(parts, message.New("It is read by:").String(), strings.Join(others, "\n"))
	case others != nil:
		parts = append(parts, message.New("In other runtimes:").String(), strings.Join(others, "\n"))
	}
	return describe.Paragraphs(parts...)
}

// maxExamples keeps a long open list, such as the tools, from hiding the help below it.
const maxExamples = 6

// facts lists the properties of a field that is spelled key.
func facts(field schema.Field, key string) message.Message {
	list := []message.Message{field.Type.Message()}
	add := func(applies bool, fact message.Message) {
		if applies {
			list = append(list, fact)
		}
	}
	aliases := slices.DeleteFunc(field.Keys(), func(other string) bool { return other == key })
	add(field.Required, message.New("required"))
	add(len(field.Values) > 0 && !field.Open, choice(field.Values))
	add(len(field.Values) > 0 && field.Open, message.New("such as %s", choice(field.Values[:min(len(field.Values), maxExamples)])))
	add(field.MaxLength > 0, message.New("at most %s", message.Count(field.MaxLength, "character")))
	add(field.Default != "", message.New("default: %s", field.Default))
	add(len(aliases) > 0, message.New("also spelled %s", choice(aliases)))
	add(field.Sensitive, message.New("sensitive: a call by the model needs approval"))
	return message.Clauses(list...)
}

func choice(words []string) message.Message {
	spans := make([]string, len(words))
	for i, word := range words {
		spans[i] = text.CodeSpan(word)
	}
	return message.Or(spans)
}
