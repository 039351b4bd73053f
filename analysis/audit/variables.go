package audit

import (
	"iter"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve"
)

var wholeEnvironment = message.New("the whole environment")

// shellVariables are set by a shell.
var shellVariables = strings.Fields(`HOME PATH PWD OLDPWD USER SHELL TERM TMPDIR LANG IFS RANDOM SECONDS LINENO OSTYPE UID EUID PPID REPLY OPTARG OPTIND
	BASH_SOURCE BASH_REMATCH BASH_VERSION BASH_VERSINFO FUNCNAME PIPESTATUS`)

// isOrdinary reports whether a shell or a runtime sets a variable, so that it has no secret in it.
func isOrdinary(name string) bool {
	return slices.Contains(shellVariables, name) || resolve.Vocabulary().SetsVariable(name)
}

var (
	variableName = memo.Regexp(`^[A-Za-z_]\w+$`)
	expansion    = memo.Regexp(`^\$\{?([A-Z_][A-Z0-9_]+)`)
	lookup       = memo.Regexp(`^(?:(?:environ(?:\.(?:get|pop|setdefault))?|[gG]et[eE]nv|LookupEnv|GetEnvironmentVariable|` +
		`env::var|ENV(?:\.fetch)?|(?:process|Deno|Bun)\.env(?:\.get)?)\s*[(\[{]\s*["'` + "`" + `]|` +
		`(?:process|Bun|meta)\.env\??\.|\$[eE]nv:)([A-Za-z_]\w*)`)
	assigned    = memo.Regexp(`^(?:["'` + "`" + `]\s*[\]}])?\s*=[^=~>]`)
	environment = memo.Regexp(`^(?:os\.environ|(?:process|Deno)\.env)\b`)
	member      = memo.Regexp(`["'](\w+)["'] (?:not )?in $`)
	wholeLookup = memo.Regexp(`(?m)\A(?:os\.environ(?:\.(?:items|copy|values)\(|\s*(?:[,):}]|$))|process\.env\s*(?:[,);}]|$)|Deno\.env\.toObject)`)
)

func (s *source) variable(group Group, offset int, name string) {
	// In an example, a lower-case name stands for something that the reader fills in.
	if variableName().MatchString(name) && !isOrdinary(name) && (group == CodeVariable || name == strings.ToUpper(name)) {
		s.addName(group, offset, name)
	}
}

// expansions finds $NAME where no shell's syntax can be relied on. It leaves out the code's own variables.
func (s *source) expansions(code string, group Group, place placer, own map[string]bool) {
	for at, part := range s.places(code, "$") {
		if m := expansion().FindStringSubmatch(part); m != nil && !own[m[1]] && !strings.HasSuffix(code[:at], `\`) {
			s.variable(group, place(at), m[1])
		}
	}
}

// lookups finds the ways in which other languages than the shell read the environment.
func (s *source) lookups(code string, group Group, place placer) {
	for at, part := range s.places(code, "environ", "getenv", "getEnv", "Getenv", "GetEnv", "LookupEnv", "env::var", "ENV", "$env:", "$Env:",
		"os.environ", "process.env", "Deno.env", "Bun.env", "meta.env") {
		before := code[:at]
		if part[0] != '$' && endsInWord(before) {
			continue
		}
		if m := lookup().FindStringSubmatchIndex(part); m != nil {
			if !assigned().MatchString(part[m[3]:]) {
				s.variable(group, place(at+m[2]), part[m[2]:m[3]])
			}
			continue
		}
		if !environment().MatchString(part) {
			continue
		}
		if m := membership(before); m != nil {
			s.variable(group, place(at), m[1])
		} else if start, names, ok := destructured(before); ok {
			s.destructures(names, group, place(start))
		} else if wholeLookup().MatchString(part) {
			s.add(group, place(at), wholeEnvironment)
		}
	}
}

// membership matches the end of a text such as `"NAME" in `.
func membership(before string) []string {
	if !strings.HasSuffix(before, " in ") {
		return nil
	}
	return member().FindStringSubmatch(before[max(0, len(before)-80):])
}

// destructured returns the text between the braces of a text that ends in "{…} = ".
func destructured(before string) (start int, names string, ok bool) {
	const space = " \t\r\n"
	before, assigned := strings.CutSuffix(strings.TrimRight(before, space), "=")
	before, closed := strings.CutSuffix(strings.TrimRight(before, space), "}")
	if !assigned || !closed {
		return 0, "", false
	}
	start = strings.LastIndexAny(before, "{}")
	return start, before[start+1:], start >= 0 && before[start] == '{'
}

func (s *source) destructures(names string, group Group, offset int) {
	for item := range strings.SplitSeq(names, ",") {
		name, _, _ := strings.Cut(strings.ReplaceAll(item, "=", ":"), ":")
		switch {
		case !s.searches(1):
			return
		case strings.Contains(name, "..."):
			s.add(group, offset, wholeEnvironment)
		default:
			s.variable(group, offset, strings.TrimSpace(name))
		}
	}
}

func endsInWord(s string) bool {
	if s == "" {
		return false
	}
	c := s[len(s)-1]
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// places yields, in order, each offset at which one of some words starts, with
// the text that starts there. A pattern is slow unless it is anchored at such a place.
func (s *source) places(src string, words ...string) iter.Seq2[int, string] {
	const reach = 300
	return func(yield func(int, string) bool) {
		var starts [256]bool
		for _, word := range words {
			starts[word[0]] = true
		}
		for at := range len(src) {
			if !starts[src[at]] || !slices.ContainsFunc(words, func(word string) bool { return src[at] == word[0] && strings.HasPrefix(src[at:], word) }) {
				continue
			}
			if !s.searches(1) || !yield(at, src[at:min(len(src), at+reach)]) {
				return
			}
		}
	}
}
