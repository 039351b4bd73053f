package analysis

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/keys"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

func checkSkillKeys(s *resolve.Skill) []finding.Finding {
	findings := exposedKeys(s.Site.View, s.Path)
	for i := range findings {
		findings[i].Runtimes = s.Judges()
	}
	return findings
}

// CheckKeys returns the findings on the keys in a file other than a skill's own. They affect the given runtimes.
func CheckKeys(view *files.View, path string, runtimes []string, cfg *config.Config) []finding.Finding {
	findings := exposedKeys(view, path)
	if len(findings) == 0 {
		return nil
	}
	for i := range findings {
		findings[i].Runtimes = runtimes
	}
	return applyConfig(view, findings, cfg)
}

func exposedKeys(view *files.View, path string) (findings []finding.Finding) {
	for _, key := range keysIn(view, path) {
		f := finding.Finding{Path: path, Severity: keySeverity(path, key), Rule: rule.KeyExposed, Secret: string(key.Digest[:])}
		place := "This"
		if key.End > 0 {
			f.Span = text.Span{Start: key.Start, End: min(key.End, text.LineAt(view.Read(path).Text, key.Start).End)}
			if typedRun().MatchString(f.Span.In(view.Read(path).Text)) {
				f.Severity = max(f.Severity, rule.Info)
			}
		} else if key.Line > 0 {
			place = "Something in line " + text.Number(key.Line)
		}
		f.Message = message.New("%s %s, and all who get this file can read it. Revoke it, and take it from the environment.", place, key.Likeness())
		findings = append(findings, f)
	}
	return findings
}

// keySeverity is lower for a value that only its name gives away, as it may be an example
// or a public ID, and in tests, whose keys are mostly made up.
func keySeverity(path string, key keys.Found) rule.Severity {
	isTest := testPath().MatchString(filepath.ToSlash(path)) && filepath.Base(path) != skill.FileName
	switch {
	case isTest && key.Evidence == keys.Named:
		return rule.Hint
	case isTest:
		return rule.Info
	case key.Evidence == keys.Shaped, keys.HoldsSettings(filepath.ToSlash(path)):
		return rule.Warning
	default:
		return rule.Info
	}
}

// typedRun is what people type for a key. Fewer than one real key in ten million has it by chance.
var typedRun = memo.Regexp(`(?i)a1b2c3d4|1a2b3c4d`)

var testPath = memo.Regexp(`/(?:tests?|__tests__|testdata|fixtures)/[^/]+$|[._](?:test|spec)\.\w+$|/test_\w+\.py$`)

type keyTextKey struct{ path string }

// longWord is short enough for a password, and too long to be part of a key by chance.
var longWord = memo.Regexp(`[A-Za-z0-9]{8,}`)

// maskMessage also masks the pieces of the file's keys that no longer look like
// keys, as in the end of a long value or in a name that was made from one.
func maskMessage(view *files.View, f finding.Finding) string {
	msg := text.Mask(f.Message.TODO())
	found := keysIn(view, f.Path)
	if len(found) == 0 || f.Secret != "" {
		return msg
	}
	file := view.Read(f.Path)
	keyText := memo.Of(&file.Derived, keyTextKey{f.Path}, func() string {
		var all strings.Builder
		for _, key := range found {
			all.WriteString(strings.ToLower(file.Text[key.Start:key.End]) + " ")
		}
		return all.String()
	})
	return longWord().ReplaceAllStringFunc(msg, func(word string) string {
		if strings.Contains(keyText, strings.ToLower(word)) {
			return strings.Repeat("*", len(word))
		}
		return word
	})
}

// packedTypes are compressed, so a search of their bytes finds nothing.
var packedTypes = []string{
	".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".mp3", ".mp4", ".mov", ".wav", ".ogg", ".webm", ".ttf", ".otf", ".woff", ".woff2",
	".pdf", ".docx", ".xlsx", ".pptx", ".zip", ".skill", ".jar", ".whl", ".gz", ".tgz", ".xz", ".bz2", ".7z",
}

// largestSearched is the size of the largest file in which a check looks for keys.
const largestSearched = 16 << 20

type keysKey struct{ path string }

func keysIn(view *files.View, path string) []keys.Found {
	if slices.Contains(packedTypes, strings.ToLower(filepath.Ext(path))) {
		return nil
	}
	file, name := view.Read(path), filepath.ToSlash(path)
	return memo.Of(&file.Derived, keysKey{path}, func() []keys.Found {
		if !errors.Is(file.Err, files.ErrTooLarge) {
			return keys.InText(name, file.Text)
		}
		stream, err := view.Open(path)
		if err != nil {
			return nil
		}
		defer stream.Close()
		if stream.Size() > largestSearched {
			return nil
		}
		found, _ := keys.InStream(name, stream) // what was found before a fault still holds
		return found
	})
}
