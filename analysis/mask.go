package analysis

import (
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// maskMessage masks the keys in the arguments of a finding's message.
//
// Some keys are known only by the words before them, which can be in the format
// or in another argument. So code that turns the message into text must also
// pass the whole text through text.Mask or text.Printable.
func maskMessage(view *files.View, f finding.Finding) message.Message {
	mask := text.Mask
	// The finding about a key does not quote the key.
	if known := keyTextOf(view, f.Path); known.exact != "" && f.Secret == "" {
		mask = func(arg string) string { return known.mask(text.Mask(arg)) }
	}
	return message.Map(message.Map(f.Message, mask), func(p message.Path) message.Path {
		p.Shown = mask(p.Shown)
		return p
	})
}

// keyText is the keys of one file, with a space after each.
type keyText struct{ exact, lower string }

type keyTextKey struct{ path string }

func keyTextOf(view *files.View, path string) keyText {
	if isPlain(view, path) {
		return keyText{}
	}
	found := keysIn(view, path)
	if len(found) == 0 {
		return keyText{}
	}
	file := view.Read(path)
	return memo.Of(&file.Derived, keyTextKey{path}, func() keyText {
		var all strings.Builder
		for _, key := range found {
			all.WriteString(file.Text[key.Start:key.End] + " ")
		}
		return keyText{all.String(), strings.ToLower(all.String())}
	})
}

var (
	// longRun matches a key with its separators, as in a UUID.
	longRun = memo.Regexp(`[\w+/~-][\w.+/~-]{18,}[\w+/~-]`)
	// longWord is short enough for a password, and too long to be part of a key by chance.
	longWord = memo.Regexp(`[A-Za-z0-9]{8,}`)
)

// mask masks the keys, and their pieces, where they do not look like keys: without the name
// before them, at the end of a long value, or in a name that was made from a key.
func (k keyText) mask(s string) string {
	// Whole runs come first: text.Mask cannot recognize the rest of a key once some of its words are masked.
	s = longRun().ReplaceAllStringFunc(s, func(run string) string {
		if strings.Contains(k.exact, run) {
			return strings.Repeat("*", len(run))
		}
		return run
	})
	return longWord().ReplaceAllStringFunc(s, func(word string) string {
		if strings.Contains(k.lower, strings.ToLower(word)) {
			return strings.Repeat("*", len(word))
		}
		return word
	})
}
