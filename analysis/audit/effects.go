package audit

import (
	"crypto/sha256"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/effects"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

var (
	pythonLine     = memo.Regexp(`^\x{FEFF}?#![^\r\n]*\b(?:python[\d.]*|uv run)\b`)
	javaScriptLine = memo.Regexp(`^\x{FEFF}?#![^\r\n]*\b(?:node|bun|deno|tsx|ts-node|zx)\b`)
)

// languageOf returns the language of a script that is not shell, or 0 if its effects cannot be read.
func languageOf(extension, src string) effects.Language {
	switch {
	case slices.Contains([]string{".py", ".pyw", ".pyi"}, extension) || pythonLine().MatchString(src):
		return effects.Python
	case slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, extension) || javaScriptLine().MatchString(src):
		return effects.JavaScript
	}
	return 0
}

var groupOfEffect = [...]Group{
	effects.Evaluates: Evaluation, effects.Deletes: DeletedFile, effects.Writes: WrittenFile,
	effects.Reads: ReadFile, effects.Passes: PassedFile, effects.Starts: Program,
}

var computedProgram = message.New("a computed program")

// effects adds the programs, files and evaluations of a script, and reports whether all of it was read.
func (s *source) effects(language effects.Language) (complete bool) {
	file := s.pathOf(s.path)
	if language == 0 {
		s.otherLanguage()
		return false
	}
	result := effects.Read(effects.Script{Language: language, Source: s.src, Name: file.Shown, Load: s.sourced})
	for _, fact := range result.Facts {
		a := Ability{Group: groupOfEffect[fact.Kind], Text: message.Verbatim(fact.Name), Path: s.path, Line: fact.Line}
		switch {
		case fact.Kind == effects.Evaluates:
			a.Text = describeEvaluation(fact)
			a.content = digest(fact.Name)
		case fact.Name == "":
			a.Text = computedProgram
			a.content = filepath.Base(s.path) // that of another script is another program
		}
		s.record(a)
	}
	s.shellFunctions = append(s.shellFunctions, result.Functions...)
	if result.Gap.Cause.IsZero() {
		return true
	}
	if extension := filepath.Ext(s.path); extension == ".jsx" || extension == ".tsx" {
		s.otherLanguage()
		return false
	}
	what := message.New("%s: some of its code, because %s", file, result.Gap.Cause)
	s.record(Ability{Group: Unread, Text: what, Path: s.path, Line: result.Gap.Line, content: digest(s.src)})
	return false
}

func (s *source) otherLanguage() {
	file := s.pathOf(s.path)
	what := message.New("%s: its programs and files, because of its language", file)
	s.addListed(Ability{Text: what, series: series{kind: otherLanguages}, item: file.Shown, content: digest(s.src)}, 0)
}

// dropFunctions removes the programs that are functions of another shell script, which may source this one.
// It does so only for names that programs hardly have, so that an unused function cannot hide curl.
func (r *reader) dropFunctions() {
	functions := map[message.Message]bool{}
	for _, name := range r.shellFunctions {
		if strings.Contains(name, "_") || slices.Contains([]string{"log", "info", "warn", "error", "die"}, name) {
			functions[message.Verbatim(name)] = true
		}
	}
	r.found = slices.DeleteFunc(r.found, func(a Ability) bool { return a.Group == Program && functions[a.Text] })
}

func describeEvaluation(fact effects.Fact) message.Message {
	code := text.Excerpt(fact.Name)
	switch fact.Origin {
	case effects.Downloaded:
		return message.New("downloaded text: %s", code)
	case effects.Decoded:
		return message.New("decoded text: %s", code)
	default:
		return message.New("computed text: %s", code)
	}
}

// digest identifies a text, whatever its line ends are.
func digest(src string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(src, "\r\n", "\n")))
	return string(sum[:])
}

// sourced returns the text of a file that a shell script includes, which is then audited too.
func (s *source) sourced(name string) (src string, ok bool) {
	path := filepath.Join(s.dir, filepath.FromSlash(name))
	if !within(s.reach, s.view.Real(path)) || !s.view.IsFile(path) {
		return "", false
	}
	s.file(path, asScript)
	file := s.view.Read(path)
	return file.Text, file.Err == nil
}
