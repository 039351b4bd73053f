package skill

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
)

// LoosePath is a word that could be a relative path, in a text of any syntax:
// a permission rule, a command or prose. It is one only if the file exists.
type LoosePath struct {
	Span     text.Span // without the variable or the @ before it
	Variable string    // the name in ${NAME}/path
	Attached bool      // it is written @path
}

var (
	loosePath = memo.Regexp(`(?:(?:\$\{?(\w+)\}?|\{(` + strings.Trim(schema.BaseDir, "{}") + `)\})(?:\\?")?/|(@))?([\pL\pM\pN_./-]+)`)
	// Prose without spaces goes on right after a file's extension.
	proseAfterPath = memo.Regexp(`(\.[A-Za-z]\w*)[^\x00-\x7F][^/]*$`)
	proseBetween   = memo.Regexp(`(\.[A-Za-z]\w*)[` + text.UnspacedLetters + `]`)
	restOfQuoted   = memo.Regexp(`^( [\pL\pM\pN_./ -]+)\\?["']`)
)

// LoosePaths returns the words of a text that could be paths. For a glob or a template it returns the folder. For
// quoted words it returns the first word, and then all of them together. For prose without spaces it returns the
// whole run, and then each path that the run may contain.
func LoosePaths(src string) (found []LoosePath) {
	for _, at := range loosePath().FindAllStringSubmatchIndex(src, -1) {
		p := LoosePath{Span: text.Span{Start: at[8], End: at[9]}, Attached: at[6] >= 0}
		if start := max(at[2], at[4]); start >= 0 {
			p.Variable = src[start:max(at[3], at[5])]
		}
		before, word, after := src[:at[0]], p.Span.In(src), src[p.Span.End:]
		joinedBefore := before != "" && (isNameByte(before[len(before)-1]) || strings.ContainsAny(before[len(before)-1:], `/\~$%:}`))
		if word[0] == '/' || word[0] == '-' || len(word) > maxPathLength || p.Variable == "" && joinedBefore {
			continue
		}
		switch cut := proseAfterPath().FindStringSubmatchIndex(word); {
		case cut != nil:
			word = word[:cut[3]]
		case after != "" && strings.ContainsAny(after[:1], "*{<[$%") && !hasExtension(word):
			word = word[:strings.LastIndexByte(word, '/')+1]
		default:
			word = strings.TrimRight(word, ".")
		}
		p.Span.End = p.Span.Start + len(word)
		if word == "" {
			continue
		}
		found = append(found, p)
		rest := restOfQuoted().FindStringSubmatch(src[p.Span.End:])
		afterQuote := strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
		if rest != nil && !hasExtension(word) && afterQuote {
			p.Span.End += len(rest[1])
			found = append(found, p)
		} else if strings.ContainsFunc(word, text.IsUnspaced) {
			found = append(found, p.withinProse(src)...)
		}
	}
	return found
}

// withinProse returns the shorter paths in a word such as 运行scripts/a.py和scripts/b.py.
func (p LoosePath) withinProse(src string) (found []LoosePath) {
	for rest := p; !rest.Span.Empty(); {
		piece := rest
		piece.Span = BeforeProse(src, rest.Span)
		if piece.Variable == "" && !piece.Attached {
			piece.Span.Start = piece.Span.End - len(afterProse(piece.Span.In(src)))
		}
		if piece != p {
			found = append(found, piece)
		}
		rest = LoosePath{Span: text.Span{Start: piece.Span.End, End: p.Span.End}}
	}
	return found
}

// BeforeProse cuts a path where unspaced prose goes on after a file's extension.
func BeforeProse(src string, path text.Span) text.Span {
	if cut := proseBetween().FindStringSubmatchIndex(path.In(src)); cut != nil {
		path.End = path.Start + cut[3]
	}
	return path
}
