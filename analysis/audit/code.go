package audit

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"skillsp/internal/effects"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/schema/hooks"
)

// script reads a whole file of code. The language is 0 if its effects cannot be read.
func (s *source) script(isShell bool, language effects.Language) {
	if isShell {
		if line := strings.TrimRight(s.src, "\r\n"); strings.Contains(line, "\r") && !strings.Contains(line, "\n") {
			s.unread(s.path, message.New("its lines end in a carriage return alone, so it was read as one line, as a shell reads it"))
		}
		isWhole := s.searchShell(s.src, from(0))
		if s.effects(language) && !isWhole {
			s.add(Unread, 0, message.New("%s: it is so long or deep that some hosts were only searched for as URLs", s.pathOf(s.path)))
		}
		return
	}
	s.effects(language)
	s.urls(s.src, CodeHost, from(0))
	s.addresses(s.src, from(0))
	s.lookups(s.src, CodeVariable, from(0))
	s.interpreted()
}

var interpretedFile = memo.Regexp(`^(?:sh|python3?|node|ruby|perl)["', ]+([$\w{}./-]*[\w])`)

// interpreted follows the files that prose, or a language that is not parsed, gives to an interpreter.
func (s *source) interpreted() {
	for _, name := range []string{"sh", "python", "node", "ruby", "perl"} {
		for at := 0; ; at += len(name) {
			n := strings.Index(s.src[at:], name)
			if n < 0 {
				break
			}
			at += n
			before := strings.TrimSuffix(strings.TrimSuffix(s.src[:at], "ba"), "z")
			if !text.EndsInAny(before, "`\"'") {
				continue
			}
			if !s.searches(1) {
				return
			}
			if m := interpretedFile().FindStringSubmatch(s.src[at:min(len(s.src), at+300)]); m != nil {
				s.givenTo(name, m[1])
			}
		}
	}
}

// run reads shell code that is run as it is written, with the scripts that it starts.
func (s *source) run(code string, place placer) {
	if !s.searchShell(code, place) {
		s.add(Unread, place(0), message.New("%s: shell code that is too long or does not parse was only searched for URLs and variables", s.pathOf(s.path)))
	}
}

// searchShell adds the hosts and variables of shell code, and reports whether all of it was parsed.
func (s *source) searchShell(code string, place placer) (isWhole bool) {
	s.urls(code, CodeHost, place)
	s.addresses(code, place)
	s.lookups(code, CodeVariable, place)
	return !s.shell(code, place, CodeHost, CodeVariable).Partial
}

// started reads the file that a call runs.
func (s *source) started(call shell.Call) {
	if word, ok := sourcedBy(call); ok {
		s.givenTo("sh", word.Text)
	} else if word, interpreter, ok := hooks.ScriptOf(call); ok {
		s.givenTo(interpreter, word.Text)
	}
}

// givenTo reads a file that is passed to an interpreter, or that is run directly if the interpreter is "".
// A data file that is run directly is a script only if it is executable. JSON is a script only for a shell.
func (s *source) givenTo(interpreter, written string) {
	file, ok := s.locate(written)
	switch {
	case !ok:
	case interpreter == "" && isDataName(file) && !s.view.IsExecutable(file),
		interpreter != "" && !strings.HasSuffix(interpreter, "sh") && isDataName(file) && json.Valid([]byte(s.view.Read(file).Text)):
		s.file(file, asBundled)
	default:
		s.file(file, asScript)
	}
}

// namedScripts reads the scripts among a call's arguments, which a program such as uv or npx may run.
func (s *source) namedScripts(call shell.Call) {
	for _, word := range call.Words[1:] {
		extension := strings.ToLower(path.Ext(word.Text))
		if slices.Contains(scriptExtensions, extension) || slices.Contains(shellExtensions, extension) {
			s.follow(word.Text, asBundled)
		}
	}
}

func sourcedBy(call shell.Call) (file shell.Word, ok bool) {
	if len(call.Words) < 2 || call.Words[0].Text != "." && call.Words[0].Text != "source" {
		return file, false
	}
	return call.Words[1], true
}

var inlineFlag = memo.Regexp(`^-[a-z]*c$`)

func (s *source) shell(code string, place placer, hosts, variables Group) shell.Script {
	const steps = 4 // for starting the parser
	if !s.searches(steps) {
		return shell.Script{}
	}
	parsed := shell.Parse(code)
	s.searches(parsed.Parsed / 8)
	if parsed.Parsed > 2*len(code) && len(code) > 4<<10 {
		s.searches(parsed.Parsed / 2) // unclosed constructs nest deeply, which is slower to parse
	}
	own := s.setInExample
	if variables == CodeVariable {
		own = s.constants(code, parsed)
	}
	for _, v := range parsed.Inherited {
		if !own[v.Name] {
			s.variable(variables, place(v.Span.Start), v.Name)
		}
	}
	if parsed.Partial && variables == CodeVariable {
		s.expansions(code, variables, place, own)
	}
	for _, name := range parsed.Assigned {
		s.setInExample[name] = true
	}
	for _, call := range parsed.Calls {
		s.started(call)
		if variables == CodeVariable && len(code) < len(s.src) {
			s.namedScripts(call) // of a hook or a server, not of a whole script
		}
		s.contacts(call, hosts, place)
		words, at := call.Words, place(call.Span.Start)
		program := path.Base(words[0].Text)
		switch {
		case len(words) == 1 && (program == "env" || program == "printenv"):
			s.add(variables, at, wholeEnvironment)
		case program == "printenv":
			s.variable(variables, at, words[1].Text)
		case len(words) > 2 && strings.HasSuffix(program, "sh") && inlineFlag().MatchString(words[1].Text) && len(words[2].Text) < len(code)-4:
			s.shell(words[2].Text, func(int) int { return at }, hosts, variables)
		}
	}
	return parsed
}
