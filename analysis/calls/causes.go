package calls

import (
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// This file decides which problems of calls have the same cause.

// mistake is equal for the calls that have the same problem.
type mistake struct {
	script, command string
	kind            usage.ProblemKind
	name            string
	arguments       message.Message
}

// rejections returns the findings on the arguments of a call.
func rejections(view *files.View, path string, call Call) (found []finding.Occurrence) {
	program := script.Usage(view, call.Script)
	if program == nil {
		return nil
	}
	for _, problem := range usage.Check(program, call.Line) {
		r := rejection{view, path, call, problem}
		f, ok := r.finding()
		if !ok {
			continue
		}
		o := finding.Occurrence{Finding: f, Key: mistake{call.Script, r.program(), r.Kind, r.Name, message.And(mainNames(r.Arguments))}}
		if r.Kind == usage.UnknownOption && f.Fixes == nil {
			o.Target, o.TargetName = finding.Target{Anchor: r.Name}, message.Verbatim(text.Excerpt(r.Name))
			o.Key = unknownOption{o.Key, callPlace{path, call.Span.Start}}
		}
		found = append(found, o)
		if r.explainsTheRest() {
			break
		}
	}
	return found
}

// explainsTheRest reports whether the later problems of a call may follow from this one. A required choice often
// selects an action, and options are misplaced together when the subcommand is absent, wrong or in the wrong place.
func (r rejection) explainsTheRest() bool {
	return r.Kind == usage.MisplacedOption || r.Kind == usage.BadChoice && r.Arguments[0].Required
}

// unknownOption is the key of an option that resembles no known one, until joinOptions replaces it.
type unknownOption struct {
	mistake any
	call    callPlace
}

type callPlace struct {
	path   string
	offset int
}

// joinOptions gives one key to the unknown options of a call, as they have one cause: the call is out of date. An
// option that is repeated stays with the first call that has it.
func joinOptions(found []finding.Occurrence) {
	first := map[any]callPlace{}
	for i, o := range found {
		if key, ok := o.Key.(unknownOption); ok {
			if _, seen := first[key.mistake]; !seen {
				first[key.mistake] = key.call
			}
			found[i].Key = first[key.mistake]
		}
	}
}
