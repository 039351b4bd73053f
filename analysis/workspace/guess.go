package workspace

import (
	"maps"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/proof"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// Guessed is the outcome of applying guesses.
type Guessed struct {
	Texts   map[string]string          // the new texts, by real path
	Refused map[string]message.Message // why a file does not get all its guesses, as a clause
}

// Guessed is like Fixed, but also applies the best guess for each finding. A file gets its guesses only if they change
// nothing else, leave fewer guesses to make, and bring no error.
func (s *Snapshot) Guessed(paths []string, allow func(realPath string) bool) Guessed {
	s, texts := s.Fixed(paths, allow)
	all := Guessed{Texts: texts, Refused: map[string]message.Message{}}
	mayGuess := func(path string) bool { return all.Refused[path].IsZero() && allow(path) }
	before := s.guessesIn(paths)
	for range maxFixRounds {
		texts := s.applyTogether(before.guesses, mayGuess, proof.Confined)
		if len(texts) == 0 {
			break
		}
		after := s.WithBuffers(texts).guessesIn(paths)
		tried := len(texts)
		for path := range texts {
			if reason := after.harm(before, path); !reason.IsZero() {
				all.Refused[path] = reason
				delete(texts, path)
			}
		}
		maps.Copy(all.Texts, texts)
		s, before = s.WithBuffers(texts), after
		if len(texts) < tried {
			before = s.guessesIn(paths)
		}
	}
	for _, path := range before.unconfined {
		if mayGuess(path) {
			all.Refused[path] = message.New("skillsp cannot show that it changes nothing else")
		}
	}
	return all
}

// guessing is what a check says about guesses. Its paths are real.
type guessing struct {
	guesses    []change.Set // each for one file, and confined
	unconfined []string     // the files that have another guess
	edits      map[string]int
	errors     map[string]*rule.Rule // the first one in each file, of any rule
}

func (s *Snapshot) guessesIn(paths []string) guessing {
	g := guessing{edits: map[string]int{}, errors: map[string]*rule.Rule{}}
	report := s.checkAll(paths, uncapped)
	for _, f := range slices.Backward(report.Findings) {
		if f.Severity == rule.Error {
			g.errors[s.View.Real(f.Path)] = f.Rule
		}
	}
	for _, f := range s.narrowed(report).Findings {
		for path, guess := range s.guessByFile(f) {
			g.edits[path] += len(guess.Edits)
			if proof.Confined(s.View, guess) {
				g.guesses = append(g.guesses, guess)
			} else {
				g.unconfined = append(g.unconfined, path)
			}
		}
	}
	return g
}

// guessByFile splits the best guess for a finding, which may correct one mistake in several files.
func (s *Snapshot) guessByFile(f finding.Finding) map[string]change.Set {
	guess, _ := f.BestGuess()
	parts := map[string]change.Set{}
	for _, e := range guess.Edits {
		path := s.View.Real(e.Path)
		e.Path = path
		parts[path] = change.Set{Edits: finding.AppendNew(parts[path].Edits, e)}
	}
	return parts
}

// harm says why a file is no better for its guesses. It is the zero message if the file is better.
func (g guessing) harm(before guessing, path string) message.Message {
	switch {
	case g.errors[path] != nil && before.errors[path] == nil:
		return message.New("the file would then have an error of the rule %s", g.errors[path].Name)
	case g.edits[path] >= before.edits[path]:
		return message.New("the finding would stay")
	default:
		return message.Message{}
	}
}
