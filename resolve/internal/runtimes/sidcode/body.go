package sidcode

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
)

// rewrites says how sid-code changes a body. It has no escape, and removes a placeholder for which no argument is given.
var rewrites = &body.Rewrites{
	First:            1,
	Replaces:         func(string, text.Span) bool { return true },
	ArgumentsAliases: []string{"$@", "$*"},
	Accidental:       driver.Note{Impact: driver.Advice, Effect: message.New("replace this with an argument, or with nothing if none is given")},
	Commands: func(src string, from int) []text.Span {
		return body.InlineCommands(src, from, func(at text.Span) bool { return !strings.Contains(at.In(src), "\n") })
	},
}

// bodyNotes does not check a command's body, since sid-code's guide does not say that a skill's rewrites apply there.
func bodyNotes(d *driver.Draft, r *driver.Reading) []driver.Note {
	if d.Summary.Command {
		return nil
	}
	own := slices.Concat(pathNotes(d, r), indexNotes(r), numberNotes(r))
	noted := map[text.Span]bool{}
	for _, note := range own {
		noted[note.Span] = true
	}
	shared := slices.DeleteFunc(rewrites.Notes(d, r), func(n driver.Note) bool { return noted[n.Span] })
	return append(shared, own...)
}
