package effects

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/memo"
)

// command is a call of a program.
type command struct {
	program string // without its folder
	args    []value
	input   value
	inline  *unit // the lines of the script that have its arguments and its input
}

// start records a call of a program, whose name is the first word. It returns the output.
func (m *machine) start(words []value, input value, inline *unit) (output value) {
	wasInProgram := m.inProgram
	m.inProgram = true
	defer func() { m.inProgram = wasInProgram }()
	if len(words) == 0 || !m.enter() {
		return value{}
	}
	defer m.leave()
	m.spend(len(words))
	first := words[0]
	output = nothing
	for _, list := range first.lists {
		var all []value
		for _, word := range list {
			all = append(all, first.passedOn(word))
		}
		output = m.union(output, m.start(append(all, words[1:]...), input, inline))
	}
	for _, name := range first.alternatives() {
		if name == "" && len(first.texts) > 1 {
			continue // the variable is not set yet, or it is an optional wrapper such as sudo
		}
		m.addProgram(first.with(name))
		c := command{program: path.Base(name), args: flattened(words[1:]), input: input, inline: inline}
		if !m.spend(len(c.args)) {
			break
		}
		output = m.union(output, m.runCommand(c))
	}
	return output
}

// flattened replaces each list with its items.
func flattened(words []value) (all []value) {
	for _, word := range words {
		if len(word.lists) == 0 {
			all = append(all, word)
			continue
		}
		for _, item := range word.items() {
			all = append(all, word.passedOn(item))
		}
		if len(all) > 16*maxItems {
			break
		}
	}
	return all
}

func (m *machine) addProgram(program value) {
	name := program.only()
	if origin := m.saved[name]; origin != Computed {
		m.add(Fact{Kind: Evaluates, Origin: origin}, value{})
	}
	if relative, ok := fromRoot(name); ok {
		name = relative
	}
	if strings.HasPrefix(path.Base(name), unknown) || strings.Contains(name, "\n") || isArgument(name) {
		name = ""
	}
	m.add(Fact{Kind: Starts, Name: strings.ReplaceAll(shownText(name), root, ".")}, program)
}

// isArgument reports whether a word is an option or a number. The program before it was then not understood.
func isArgument(word string) bool {
	return strings.HasPrefix(word, "-") || strings.Trim(word, "0123456789") == ""
}

// startLine records a command line that a shell is given.
func (m *machine) startLine(line value) value {
	m.evaluate(Shell, line, nil, nil)
	downloads := slices.ContainsFunc(line.texts, func(s string) bool { return strings.HasPrefix(s, "curl ") || strings.HasPrefix(s, "wget ") })
	if downloads {
		return value{origin: Downloaded}
	}
	return value{}
}

// evaluate records that a text is run as code, and reads the code as far as it is known.
func (m *machine) evaluate(language Language, code value, inline *unit, args []value) {
	if !m.enter() {
		return
	}
	defer m.leave()
	for _, src := range code.asText() {
		isComputed := strings.Contains(src, unknown) && strings.TrimSpace(withoutUnknown(src)) == ""
		switch {
		case isComputed && language == Shell && code.origin == Computed:
			m.add(Fact{Kind: Starts}, code)
		case isComputed:
			m.add(Fact{Kind: Evaluates, Origin: code.origin}, value{})
		case language != 0:
			m.readInline(language, code.with(src), inline, args)
		}
	}
}

func (m *machine) readInline(language Language, code value, inline *unit, args []value) {
	u := unit{first: m.line, last: m.line, foreign: m.unit.foreign}
	if code.line > 0 {
		u = unit{first: code.line, last: code.line}
	} else if inline != nil {
		u.first, u.last = inline.first, inline.last
	}
	m.read(language, code.only(), &u, args)
}

// isOption reports whether a word starts with a dash.
func isOption(word value) bool { return strings.HasPrefix(word.asText()[0], "-") }

// has reports whether the command has one of some short options, possibly among others, or a long one.
func (c command) has(letters string, long ...string) bool {
	return slices.ContainsFunc(c.args, func(arg value) bool {
		s := arg.only()
		name, _, _ := strings.Cut(s, "=")
		isShort := len(s) > 1 && s[0] == '-' && s[1] != '-'
		return isShort && strings.ContainsAny(s, letters) || slices.Contains(long, name)
	})
}

// operands returns the arguments that are no options, and do not follow one of the given options.
func (c command) operands(withValue ...string) (found []value) {
	for i, arg := range c.args {
		if !isOption(arg) && (i == 0 || !slices.Contains(withValue, c.args[i-1].only())) {
			found = append(found, arg)
		}
	}
	return found
}

// after returns the words from the first operand on, for a program that runs another.
func (c command) after(withValue ...string) []value {
	for i := 0; i < len(c.args); i++ {
		s := c.args[i].asText()[0]
		switch {
		case slices.Contains(withValue, s):
			i++
		case !isOption(c.args[i]) && !assignment().MatchString(s):
			return c.args[i:]
		}
	}
	return nil
}

var (
	assignment      = memo.Regexp(`^\w+=`)
	interpreterName = memo.Regexp(`^(?:((?:ba|da|k|z)?sh)|(python[\d.]*)|(node|bun|tsx)|perl|ruby|php|pwsh|powershell|osascript)(?:\.exe)?$`)
)

// runCommand records what a program does with its arguments, and returns its output.
func (m *machine) runCommand(c command) value {
	switch c.program {
	case "sudo", "doas", "env", "nohup", "setsid", "stdbuf", "caffeinate", "time":
		return m.start(c.after("-u", "-g", "-C"), c.input, c.inline)
	case "nice":
		return m.start(c.after("-n"), c.input, c.inline)
	case "timeout", "gtimeout":
		words := c.after("-k", "-s", "--signal", "--kill-after")
		return m.start(words[min(1, len(words)):], c.input, c.inline)
	case "xargs":
		m.start(c.after("-I", "-n", "-P", "-L", "-d", "-s", "-E", "-a"), value{}, c.inline)
		return value{}
	case "find":
		m.search(c)
		return value{}
	case "curl", "wget":
		return m.download(c)
	case "base64", "base32", "xxd", "openssl":
		output := m.useFiles(c)
		if c.has("dD", "--decode") && c.program != "openssl" || c.has("r") && c.program == "xxd" || c.has("", "-d") {
			output.origin = max(output.origin, Decoded)
		}
		return output
	}
	if match := interpreterName().FindStringSubmatch(c.program); match != nil {
		language := Language(slices.IndexFunc(match[1:], func(name string) bool { return name != "" }) + 1)
		m.interpret(language, c)
		return opaque(c.input)
	}
	return m.useFiles(c)
}

// interpret records the call of an interpreter. The language is 0 if it cannot be read.
func (m *machine) interpret(language Language, c command) {
	for i := 0; i < len(c.args); i++ {
		arg, rest := c.args[i], c.args[i+1:]
		option := arg.only()
		switch {
		case givesCode(language, option) && len(rest) > 0:
			args := rest[1:]
			if language == Shell {
				args = rest[min(2, len(rest)):] // the first is $0
			}
			m.evaluate(language, rest[0], c.inline, args)
			m.useAll(Passes, args)
			return
		case option == "-" || option == "-s" && language == Shell:
			m.interpretInput(language, c, rest)
			return
		case slices.Contains([]string{"-m", "-V", "-v", "--version", "--check"}, option), option == "-n" && language == Shell:
			m.useAll(Passes, rest)
			return
		case option == "-o" || option == "-W" || option == "-X":
			i++
		case !isOption(arg):
			m.runFile(arg)
			m.useAll(Passes, rest)
			return
		}
	}
	m.interpretInput(language, c, nil)
}

func givesCode(language Language, option string) bool {
	isShort := len(option) > 1 && option[0] == '-' && option[1] != '-'
	if language == Shell || language == Python {
		return isShort && strings.HasSuffix(option, "c")
	}
	return slices.Contains([]string{"-e", "-E", "-p", "--eval", "--print", "-Command"}, option) || isShort && strings.HasSuffix(option, "e")
}

func (m *machine) interpretInput(language Language, c command, args []value) {
	m.useAll(Passes, args)
	if c.input.none {
		return
	}
	if language == Shell && c.input.only() == unknown {
		m.add(Fact{Kind: Evaluates, Origin: c.input.origin}, value{})
		return
	}
	m.evaluate(language, c.input, c.inline, args)
}

// runFile records that an interpreter is given a file. The path of a process substitution has the origin of its content.
func (m *machine) runFile(file value) {
	origin := m.use(Reads, file).origin
	if file.only() == unknown {
		origin = file.origin
	}
	if origin != Computed {
		m.add(Fact{Kind: Evaluates, Origin: origin}, value{})
	}
}

// search records a call of find.
func (m *machine) search(c command) {
	tests := slices.IndexFunc(c.args, func(arg value) bool { return isOption(arg) && len(arg.only()) > len("-L") })
	if tests < 0 {
		tests = len(c.args)
	}
	below := nothing
	for _, folder := range c.args[:tests] {
		m.use(Reads, folder)
		if !isOption(folder) {
			below = m.union(below, m.joinedPath([]value{folder, {}}, false))
		}
	}
	var words []value
	inCommand := false
	for _, arg := range c.args[tests:] {
		switch s := arg.only(); {
		case inCommand && (s == ";" || s == "+"):
			m.start(words, nothing, c.inline)
			words, inCommand = nil, false
		case inCommand && s == "{}":
			words = append(words, below)
		case inCommand:
			words = append(words, arg)
		case s == "-delete":
			m.use(Deletes, below)
		default:
			inCommand = s == "-exec" || s == "-execdir" || s == "-ok"
		}
	}
}

var uploadedFile = memo.Regexp(`^(?:[\w-]+=)?@([^;]+)`)

// download records a call of curl or wget.
func (m *machine) download(c command) value {
	output := value{origin: Downloaded}
	outputOption := map[string]string{"curl": "o", "wget": "O"}[c.program]
	for i, arg := range c.args {
		option := ""
		if i > 0 && isOption(c.args[i-1]) {
			option = c.args[i-1].only()
		}
		isShort := !strings.HasPrefix(option, "--")
		switch {
		case option == "--output" || option == "--output-document" || isShort && strings.HasSuffix(option, outputOption):
			m.save(arg, output)
		case option == "-T" || option == "--upload-file" || option == "--post-file":
			m.use(Reads, arg)
		case strings.Contains(arg.only(), "://") && (c.program == "wget" || c.has("O")):
			m.save(textOf(path.Base(arg.only())), output)
			m.save(textOf("./"+path.Base(arg.only())), output)
		default:
			if match := uploadedFile().FindStringSubmatch(arg.only()); match != nil {
				m.use(Reads, arg.with(match[1]))
			}
			m.useAll(Passes, []value{arg})
		}
	}
	return output
}
