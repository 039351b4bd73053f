package calls

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/resolve"
	"skillsp/schema/rule"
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
	problems := usage.Check(program, call.Line)
	unknown := slices.DeleteFunc(slices.Clone(problems), func(p usage.Problem) bool { return p.Kind != usage.UnknownOption })
	isIncomplete := false
	for _, problem := range problems {
		r := rejection{view, path, call, problem, len(unknown) <= 1}
		f, ok := r.finding()
		if !ok || isIncomplete && f.Rule == rule.CallIncomplete {
			continue
		}
		isIncomplete = isIncomplete || f.Rule == rule.CallIncomplete
		cause := r.mistake(f)
		o := finding.Occurrence{Finding: f, Key: cause}
		cause.script = filepath.Base(call.Script)
		o.Shared = inScript(view, call.Script, cause)
		if r.Kind == usage.UnknownOption && f.Fixes == nil {
			o.Target, o.TargetName = finding.Target{Anchor: r.Name}, message.Verbatim(text.Excerpt(r.Name))
			o.Key = unknownOption{o.Key, callPlace{path, call.Span.Start}}
		}
		found = append(found, o)
		if r.explainsTheRest(f) {
			break
		}
	}
	return found
}

// mistake tells a problem from others. An option that no subcommand has is one mistake under all of them. So is the
// habit of writing the program's options after its subcommand, or of giving paths to an argument with choices.
func (r rejection) mistake(f finding.Finding) mistake {
	switch {
	case r.Kind == usage.UnknownOption && f.Fixes == nil:
		return mistake{script: r.call.Script, kind: r.Kind, name: r.Name}
	case r.belongsEarlier():
		return mistake{script: r.call.Script, command: commandName(r.call.Script, r.Owner), kind: r.Kind}
	case r.Kind == usage.BadChoice && f.Fixes == nil && strings.ContainsAny(r.Name, "./"):
		return mistake{script: r.call.Script, kind: r.Kind, arguments: message.And(mainNames(r.Arguments))}
	}
	return mistake{r.call.Script, r.program(), r.Kind, r.Name, message.And(mainNames(r.Arguments))}
}

// inScript returns a digest of a mistake and of its script's text. It is the same for a copy with any line ends.
func inScript[T comparable](view *files.View, script string, mistake T) uint64 {
	file := view.Read(script)
	ofText := memo.Of(&file.Derived, digestKey{}, func() uint64 {
		return finding.Digest(strings.ReplaceAll(file.Text, "\r\n", "\n"))
	})
	return ofText ^ finding.Digest(mistake)
}

type digestKey struct{}

// explainsTheRest reports whether the later problems of a call may follow from this one. A choice that is no typo
// often selects a missing action, and options are misplaced together when the subcommand is absent, wrong or in the wrong place.
func (r rejection) explainsTheRest(f finding.Finding) bool {
	return r.Kind == usage.MisplacedOption || r.Kind == usage.BadChoice && f.Fixes == nil
}

// unknownOption is the key of an option that resembles no known one, until join replaces it.
type unknownOption struct {
	mistake any
	call    callPlace
}

type callPlace struct {
	path   string
	offset int
}

// join gives one finding for each mistake, which names its other places and the line in the script. The unknown options
// of a call share a finding too, as they have one cause: the call is out of date.
func join(site *resolve.Site, view *files.View, found []finding.Occurrence, judges []string) []finding.Finding {
	lineOf := finding.LineFinder(view)
	firsts := map[any]*finding.Occurrence{}
	for i := range found {
		o := &found[i]
		o.Runtimes = judges
		cause := o.Key
		if key, ok := o.Key.(unknownOption); ok {
			cause, o.Key = key.mistake, key.call
		}
		first, isRepeated := firsts[cause]
		if !isRepeated || cause == nil {
			firsts[cause] = o
			continue
		}
		line := lineOf(o.Path, o.Span)
		o.Key, o.Target, o.TargetName = first.Key, finding.Target{Path: o.Path, Line: line}, message.New("line %d", line)
		if o.Path != first.Path {
			o.TargetName = message.At(realPath(site, o.Path), line)
		}
	}
	findings := finding.JoinCauses(view, found)
	for i, f := range findings {
		if f.Rule == rule.CallRejected || f.Rule == rule.CallIncomplete {
			definition := f.Related[0]
			place := message.At(realPath(site, definition.Path), lineOf(definition.Path, definition.Span))
			findings[i].Message = message.Sentences(f.Message, message.New("See %s.", place))
			findings[i].Shared = allMistakes(f)
		} else {
			findings[i].Shared = inScript(view, f.Path, [2]any{f.Message, lineOf(f.Path, f.Span)})
		}
	}
	return findings
}

// allMistakes returns a digest of the different mistakes in a joined finding, in any order.
func allMistakes(f finding.Finding) (digest uint64) {
	seen := map[uint64]bool{}
	for _, place := range f.Places() {
		if !seen[place.Shared] {
			seen[place.Shared] = true
			digest += place.Shared
		}
	}
	return digest
}

// realPath names a file in the same way through every link in the project, so that the findings can be joined.
func realPath(site *resolve.Site, path string) message.Path {
	target := site.View.Real(path)
	if rel, inside := files.Below(site.View.Real(site.Project), target); inside {
		target = filepath.Join(site.Project, filepath.FromSlash(rel))
	}
	return site.PathOf(target)
}
