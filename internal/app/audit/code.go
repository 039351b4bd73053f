package audit

import (
	"path"
	"regexp"
	"strings"

	"skillsp/internal/base/shell"
	"skillsp/internal/base/text"
	"skillsp/internal/hooks"
)

// script reads a whole file of code.
func (s *source) script(isShell bool) {
	if isShell {
		if line := strings.TrimRight(s.src, "\r\n"); strings.Contains(line, "\r") && !strings.Contains(line, "\n") {
			s.unread(s.path, "its lines end in a carriage return alone, so it was read as a shell would, as one line")
		}
		s.run(s.src, from(0))
		return
	}
	s.urls(s.src, CodeHost, from(0))
	s.addresses(s.src, from(0))
	s.lookups(s.src, CodeVariable, from(0))
	s.interpreted()
}

var interpretedFile = regexp.MustCompile(`^(?:sh|python3?|node|ruby|perl)["', ]+([$\w{}./-]*[\w])`)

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
			if m := interpretedFile.FindStringSubmatch(s.src[at:min(len(s.src), at+300)]); m != nil {
				s.follow(m[1], asScript)
			}
		}
	}
}

// run reads shell code that is run as it stands, with the scripts that it starts.
func (s *source) run(code string, place placer) {
	s.urls(code, CodeHost, place)
	s.addresses(code, place)
	s.lookups(code, CodeVariable, place)
	parsed := s.shell(code, place, CodeHost, CodeVariable)
	if parsed.Partial {
		s.expansions(code, CodeVariable, place)
		s.add(Unread, place(0), s.name(s.path)+": shell code that is too long or does not parse was only searched for URLs and variables")
	}
}

var inlineFlag = regexp.MustCompile(`^-[a-z]*c$`)

func (s *source) shell(code string, place placer, hosts, variables Group) shell.Script {
	const steps = 4 // for starting the parser
	if !s.searches(steps) {
		return shell.Script{}
	}
	parsed := shell.Parse(code)
	if s.searches(parsed.Parsed / 8); parsed.Parsed > 2*len(code) && len(code) > 4<<10 {
		s.searches(parsed.Parsed / 2) // what is left open nests deeply, which is slower
	}
	for _, v := range parsed.Inherited {
		if variables == CodeVariable || !s.setInExample[v.Name] {
			s.variable(variables, place(v.Span.Start), v.Name)
		}
	}
	for _, name := range parsed.Assigned {
		s.setInExample[name] = true
	}
	for _, call := range parsed.Calls {
		if word, _, ok := hooks.ScriptOf(call); ok {
			s.follow(word.Text, asScript)
		}
		s.contacts(call, hosts, place)
		words, at := call.Words, place(call.Span.Start)
		switch program := path.Base(words[0].Text); {
		case len(words) == 1 && (program == "env" || program == "printenv"):
			s.add(variables, at, wholeEnvironment)
		case program == "printenv":
			s.variable(variables, at, words[1].Text)
		case len(words) > 2 && strings.HasSuffix(program, "sh") && inlineFlag.MatchString(words[1].Text) && len(words[2].Text) < len(code)-4:
			s.shell(words[2].Text, func(int) int { return at }, hosts, variables)
		}
	}
	return parsed
}
