package frontmatter

import (
	"iter"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// A key this long is rarely one typo away from another by chance, so it is
// worth comparing with the keys of runtimes that do not judge the file.
const distinctiveKey = 12

// checkKeys notes the keys that look like typos for a field.
func (r *File) checkKeys() {
	defects, problems := defectsOf(r.File, r.Doc), r.Doc.Front.Problems
	for pair, meant := range r.typos() {
		unread := r.Fields == nil && len(problems) > 0 && pair.Key.Span.Start > problems[0].Span.Start
		if unread || defects.isProse(pair.Key.Span) {
			continue
		}
		if slices.ContainsFunc(r.Notes, func(n driver.Note) bool { return n.Span == pair.Key.Span }) {
			continue
		}
		note := r.nearMiss(pair, meant)
		note.Impact, note.Effect = driver.Alters, message.New("ignore this key")
		if field, own := r.catalogue.Lookup(meant); !own {
			note.Effect = message.Message{}
		} else if field.Inert {
			note.Impact = driver.Advice
		}
		if pair.Value != nil && r.Doc.Vocabulary.IsDefault(r.catalogue, meant, pair.Value.Text) {
			note.Impact = driver.Remark // nothing is lost
		}
		r.AddNote(note)
	}
	if !r.Subagent && !r.Command {
		r.checkForeignKeys()
	}
}

// typos yields each pair whose key is a typo for an unset field, with that field's key.
func (r *File) typos() iter.Seq2[tree.Pair, string] {
	return func(yield func(tree.Pair, string) bool) {
		var unset []string
		for _, pair := range driver.Capped(r.Doc.Front.Root.Entries()) {
			if _, own := r.catalogue.Lookup(pair.Key.Text); own {
				continue
			}
			if unset == nil {
				unset = r.unsetKeys()
			}
			meant := r.meantKey(pair.Key.Text, unset)
			if meant != "" && !yield(pair, meant) {
				return
			}
		}
	}
}

func (r *File) unsetKeys() (unset []string) {
	for _, field := range r.catalogue {
		if !slices.ContainsFunc(field.Keys(), func(k string) bool { return r.Doc.Front.Root.Get(k) != nil }) {
			unset = append(unset, field.Keys()...)
		}
	}
	return unset
}

// meantKey returns the key for which an unknown one is a typo, or "".
func (r *File) meantKey(key string, unset []string) string {
	bare := letters(key)
	if i := slices.IndexFunc(unset, func(k string) bool { return letters(k) == bare }); i >= 0 {
		if field, _ := r.catalogue.Lookup(unset[i]); !field.Inert || !r.Doc.Vocabulary.InUse(key) {
			return unset[i]
		}
	}
	if r.Doc.Vocabulary.InUse(key) {
		return ""
	}
	if len(key) >= distinctiveKey && !r.Subagent {
		unset = slices.Concat(unset, r.Doc.Vocabulary.Keys())
	}
	return text.Nearest(key, unset)
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func letters(key string) string { return strings.ToLower(separators.Replace(key)) }

// misspelt returns the pair whose key was meant to be the given one.
func (r *File) misspelt(key string) (tree.Pair, bool) {
	for pair, meant := range r.typos() {
		if meant == key {
			return pair, true
		}
	}
	return tree.Pair{}, false
}

// HasMisspelledKey reports whether an unknown key was meant to be one of the given ones.
func (r *File) HasMisspelledKey(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		_, found := r.misspelt(key)
		return found
	})
}

func (r *File) nearMiss(pair tree.Pair, meant string) driver.Note {
	key := pair.Key.Text
	note := driver.Note{
		Rule: rule.KeyNearMiss, Span: pair.Key.Span, Cause: message.New("%s is not a known key", text.Quote(key)),
		Advice: message.New("Did you mean %s?", meant),
		Fixes:  []change.Set{change.Replacement(r.Path, pair.Key.Span, meant)},
	}
	if r.Doc.Vocabulary.InUse(key) {
		note.Cause = message.New("%s is another runtime's spelling", text.Quote(key))
	}
	// Correcting any other key could grant a permission or hide the skill.
	note.Fixes[0].Safe = strings.EqualFold(key, meant) && (meant == "name" || meant == "description")
	return note
}
