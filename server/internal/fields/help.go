package fields

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/server/internal/describe"
)

// Help says how the judging runtimes read a key, and then how the others do.
// It returns "" for a key that no runtime knows.
func (fs Set) Help(keys ...string) string {
	var judging, ignoring, others []string
	for _, r := range fs.judging {
		if field, known := r.lookup(keys); known {
			judging = append(judging, "**"+r.runtime.Title+"** ("+facts(field, keys[len(keys)-1])+")", field.Help)
		} else {
			ignoring = append(ignoring, r.runtime.Title)
		}
	}
	for _, r := range fs.others {
		if field, known := r.lookup(keys); known {
			others = append(others, "- "+r.runtime.Title+" ("+facts(field, keys[len(keys)-1])+"): "+field.Help)
		}
	}
	if judging == nil && others == nil {
		return ""
	}
	parts := append([]string{text.CodeSpan(strings.Join(keys, "."))}, judging...)
	if ignoring != nil {
		parts = append(parts, "Means nothing to "+text.Join(ignoring, "or")+".")
	}
	if others != nil {
		parts = append(parts, "In other runtimes:", strings.Join(others, "\n"))
	}
	return describe.Paragraphs(parts...)
}

// facts lists the properties of a field that is spelled key.
func facts(field schema.Field, key string) string {
	list := []string{field.Type.Message().String()}
	add := func(holds bool, fact string) {
		if holds {
			list = append(list, fact)
		}
	}
	aliases := slices.DeleteFunc(field.Keys(), func(other string) bool { return other == key })
	add(field.Required, "required")
	add(len(field.Values) > 0 && !field.Open, choice(field.Values))
	add(len(field.Values) > 0 && field.Open, "such as "+choice(field.Values))
	add(field.MaxLength > 0, "at most "+text.Count(field.MaxLength, "character"))
	add(field.Default != "", "default: "+field.Default)
	add(len(aliases) > 0, "also spelled "+choice(aliases))
	add(field.Sensitive, "sensitive: a call by the model needs approval")
	return strings.Join(list, "; ")
}

func choice(words []string) string {
	spans := make([]string, len(words))
	for i, word := range words {
		spans[i] = text.CodeSpan(word)
	}
	return text.Join(spans, "or")
}
