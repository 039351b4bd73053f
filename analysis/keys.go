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
	findings := exposedKeys(s.View, s.Path)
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
		if key.End > 0 {
			f.Span = text.Span{Start: key.Start, End: min(key.End, text.LineAt(view.Read(path).Text, key.Start).End)}
			if madeUpSequence().MatchString(f.Span.In(view.Read(path).Text)) {
				f.Severity = max(f.Severity, rule.Info)
			}
		}
		f.Message = message.Sentences(describeKey(key), message.New("Revoke it, and read the key from an environment variable instead."))
		findings = append(findings, f)
	}
	return findings
}

// describeKey says why something is taken for a key. It names the line if the finding cannot mark the key.
func describeKey(key keys.Found) message.Message {
	namesLine := key.End == 0 && key.Line > 0
	line := message.Number(key.Line)
	switch {
	case namesLine && key.Evidence == keys.Shaped:
		return message.New("Something in line %s has the format of a real %s, and anyone who gets this file can read it.", line, key.What)
	case namesLine:
		return message.New("Something in line %s looks like a real %s, and anyone who gets this file can read it.", line, key.What)
	case key.Evidence == keys.Shaped:
		return message.New("This has the format of a real %s, and anyone who gets this file can read it.", key.What)
	default:
		return message.New("This looks like a real %s, and anyone who gets this file can read it.", key.What)
	}
}

// keySeverity is lower for a value that is recognized only by its name, because it may be an example or a public
// ID. It is also lower in tests, where most keys are made up.
func keySeverity(path string, key keys.Found) rule.Severity {
	isTest := testPath().MatchString(filepath.ToSlash(path)) && filepath.Base(path) != skill.FileName
	switch {
	case isTest && key.Evidence == keys.Named:
		return rule.Hint
	case isTest:
		return rule.Info
	case key.Evidence == keys.Shaped, keys.IsSettingsFile(filepath.ToSlash(path)):
		return rule.Warning
	default:
		return rule.Info
	}
}

// madeUpSequence matches what people type when they invent a key. Fewer than one real key in ten million has it by
// chance.
var madeUpSequence = memo.Regexp(`(?i)a1b2c3d4|1a2b3c4d`)

var testPath = memo.Regexp(`/(?:tests?|__tests__|testdata|fixtures)/[^/]+$|[._](?:test|spec)\.\w+$|/test_\w+\.py$`)

// compressedTypes are compressed, so a search of their bytes finds nothing.
var compressedTypes = []string{
	".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".mp3", ".mp4", ".mov", ".wav", ".ogg", ".webm", ".ttf", ".otf", ".woff", ".woff2",
	".pdf", ".docx", ".xlsx", ".pptx", ".zip", ".skill", ".jar", ".whl", ".gz", ".tgz", ".xz", ".bz2", ".7z",
}

// maxSearchedSize is the size of the largest file in which a check looks for keys.
const maxSearchedSize = 16 << 20

type keysKey struct{ path string }

func keysIn(view *files.View, path string) []keys.Found {
	if slices.Contains(compressedTypes, strings.ToLower(filepath.Ext(path))) {
		return nil
	}
	file := view.Read(path)
	name := filepath.ToSlash(path)
	return memo.Of(&file.Derived, keysKey{path}, func() []keys.Found {
		if !errors.Is(file.Err, files.ErrTooLarge) {
			return keys.InText(name, file.Text)
		}
		stream, err := view.Open(path)
		if err != nil {
			return nil
		}
		defer stream.Close()
		if stream.Size() > maxSearchedSize {
			return nil
		}
		found, _ := keys.InStream(name, stream) // the keys that were found before an error are still valid
		return found
	})
}
