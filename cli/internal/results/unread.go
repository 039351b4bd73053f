package results

import (
	"skillsp/analysis/trigger"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Unread is an evals file of which some requests, or all, are left out.
type Unread struct {
	Path  string
	Line  int // from 1
	Cause message.Message
}

// UnreadIn finds the lines of the problems of some files.
func UnreadIn(view *files.View, broken []trigger.Broken) (all []Unread) {
	for _, b := range broken {
		at := text.NewMapper(view.Read(b.Path).Text, text.CodePoints).Position(b.Problem.Span.Start)
		all = append(all, Unread{b.Path, at.Line + 1, b.Problem.Cause})
	}
	return all
}

// WarnUnread names the files whose requests are left out; with fold, only the first few.
func WarnUnread(w *terminal.Writer, r Report, fold bool) {
	const few = 3
	for i, u := range r.Unread {
		if left := len(r.Unread) - i; fold && i == few && left > 1 {
			w.Warn(message.New("requests are left out of %s more files, which --all names", message.Number(left)))
			return
		}
		w.WarnLine(message.New("%s:%d: requests are left out: %s", terminal.Printable(w.PathOf(u.Path)), u.Line, u.Cause))
	}
}
