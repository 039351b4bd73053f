package paths

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"skillsp/analysis/fences"
	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

func (c *pathCheck) anchor(ref skill.Reference, found Location) {
	if found.Kind != files.Regular || !skill.IsMarkdown(found.Path) || hasWildcard(ref.Anchor) || isBuiltInAnchor(ref.Anchor) {
		return
	}
	file := c.s.View.Read(found.Path)
	body := resolve.Document(file).Body()
	if _, ok := body.Section(ref.Anchor); ok || file.Err != nil || !body.Unparsed.Empty() || c.isQuoted(ref.AnchorSpan) {
		return
	}
	problem := message.New("This file has no heading with the anchor #%s.", text.Excerpt(ref.Anchor))
	if ref.Path != "" {
		problem = message.New("%s has no heading with the anchor #%s.", Shorten(ref.Path), text.Excerpt(ref.Anchor))
	}
	severity := rule.Hint
	advice := message.New("Correct the anchor, or add the heading.")
	at, fenced := fencedHeading(file, ref.Anchor)
	near := evidentAnchor(file, ref.Anchor)
	switch {
	case fenced && c.isCausedByFence(found.Path, at):
		return
	case near != "":
		advice = message.New("The model will find the heading, but a browser needs #%s.", near)
	case fenced:
		advice = message.New("That line is in a code block, where the model finds it but a browser does not.")
	default:
		near = c.nearestAnchor(ref, file)
		if near != "" {
			advice = message.New("Did you mean #%s?", near)
		} else if !c.isForBrowsing(ref) && !isTranslated(ref.Anchor, body) {
			severity = rule.Warning
		}
	}
	var fixes []change.Set
	if near != "" {
		fixes = append(fixes, change.Guess(message.New("Change to #%s", near), c.file, text.Edit{Span: ref.AnchorSpan, New: near}))
	}
	f := c.report(ref, severity, rule.AnchorDead, message.Sentences(problem, advice), fixes...)
	f.Span = ref.AnchorSpan
	f.Target = finding.Target{Path: found.Path, Anchor: ref.Anchor}
	f.Key = deadAnchor(f.Target)
}

var contentsEntry = memo.Regexp(`^[\s>|]*(?:[-*+]|\d[\d.]*[.)、]?)?[\s*|]*\[.*\]\(#`)

// isForBrowsing reports whether a link within one file is only for navigation: it is in a table of contents, or it
// is in a bundled file and no verb tells the reader to follow it. The model has already read the whole file, so it
// loses nothing.
func (c *pathCheck) isForBrowsing(ref skill.Reference) bool {
	if ref.Path != "" || c.file != c.s.Path {
		lead := c.before(ref.AnchorSpan)
		return ref.Path == "" && !readingVerb().MatchString(lead[:max(0, strings.LastIndexByte(lead, '['))])
	}
	if !contentsEntry().MatchString(c.before(ref.AnchorSpan)) {
		return false
	}
	list, _ := c.doc.ListAround(ref.AnchorSpan, maxSentenceContext)
	return strings.Count(list.In(c.doc.Text), "](#") > 1
}

// isTranslated reports whether an anchor and the first titles of a file are in different writing systems, of which
// one has no spaces, such as Chinese. Then nothing shows whether the section exists.
func isTranslated(anchor string, body *skill.Body) bool {
	const maxTitles = 20
	first := body.Headings()[:min(len(body.Headings()), maxTitles)]
	unspaced := slices.ContainsFunc(first, func(h markdown.Heading) bool { return strings.ContainsFunc(h.Title, text.IsUnspaced) })
	return len(first) > 0 && unspaced != strings.ContainsFunc(anchor, text.IsUnspaced)
}

type fencedHeadingsKey struct{}

// fencedHeading returns the offset of a line in a code block that would be the heading for an anchor.
func fencedHeading(file *files.File, anchor string) (int, bool) {
	byKey := memo.Of(&file.Derived, fencedHeadingsKey{}, func() map[string]int {
		offsets := map[string]int{}
		for _, fence := range resolve.Document(file).Body().Fences {
			for span, line := range text.Lines(file.Text, fence.Span) {
				marks, title, _ := strings.Cut(strings.TrimSpace(line), " ")
				if strings.Trim(marks, "#") == "" {
					for _, key := range anchorKeys(title) {
						offsets[key] = span.Start
					}
				}
			}
		}
		return offsets
	})
	for _, key := range anchorKeys(anchor) {
		if at, ok := byKey[key]; ok {
			return at, true
		}
	}
	return 0, false
}

type fenceFindingsKey struct{ path, judges string }

// isCausedByFence reports whether a wrong fence has turned a place in a file of the skill into code. It makes sure
// that the fence has a finding.
func (c *pathCheck) isCausedByFence(path string, at int) bool {
	if !files.Within(c.s.Dir, path) {
		return false
	}
	file := c.s.View.Read(path)
	fenceFindings := memo.Of(&file.Derived, fenceFindingsKey{path, strings.Join(c.all, " ")}, func() []finding.Finding {
		return fences.Check(path, resolve.Document(file), c.all)
	})
	i := sort.Search(len(fenceFindings), func(i int) bool { return fenceFindings[i].Span.Start > at })
	if i > 0 && path != c.s.Path {
		cause := fenceFindings[i-1]
		cause.Fixes = slices.Clone(cause.Fixes)
		c.findings = append(c.findings, finding.Occurrence{Finding: cause})
	}
	return i > 0
}

// isBuiltInAnchor reports whether an anchor needs no heading: the top of the
// page, or lines as in #L10-L20.
func isBuiltInAnchor(anchor string) bool {
	return strings.EqualFold(anchor, "top") || anchor == "readme" || anchor[0] == 'L' && strings.Trim(anchor, "L-0123456789") == ""
}

var sectionNumber = memo.Regexp(`^[^\pL\pN]*(?:\d+(?:[.-]\d+)*\b|[一二三四五六七八九十]+[、.．-])`)

// anchorKeys returns the letters and digits of a title or an anchor, with and
// without its section number.
func anchorKeys(s string) []string {
	keys := []string{s, sectionNumber().ReplaceAllString(s, "")}
	for i, key := range keys {
		keys[i] = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, key)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

type anchorsKey struct{}

// evidentAnchor returns the anchor in a file that differs from a dead one only in punctuation, letter case, a
// section number or a remark in brackets. It returns "" if there is none.
func evidentAnchor(file *files.File, dead string) string {
	byKey := memo.Of(&file.Derived, anchorsKey{}, func() map[string]string {
		anchors := map[string]string{}
		for _, h := range slices.Backward(resolve.Document(file).Body().Headings()) {
			short, _, _ := strings.Cut(h.Title, " (")
			for _, key := range slices.Concat(anchorKeys(short), anchorKeys(h.Title), anchorKeys(h.Anchor)) {
				anchors[key] = h.Anchor
			}
		}
		return anchors
	})
	for _, key := range anchorKeys(dead) {
		if anchor, ok := byKey[key]; ok {
			return anchor
		}
	}
	return ""
}

var linkLabel = memo.Regexp(`\[([^\[\]]+)\]\([^()]*$`)

// nearestAnchor returns the anchor of the heading that a link probably means: the heading in the link's text, one
// with more or fewer words, or one with a similar spelling.
func (c *pathCheck) nearestAnchor(ref skill.Reference, file *files.File) string {
	headings := resolve.Document(file).Body().Headings()
	if label := linkLabel().FindStringSubmatch(c.before(ref.AnchorSpan)); label != nil {
		if near := evidentAnchor(file, label[1]); near != "" && near != headings[0].Anchor { // the first is the file's title
			return near
		}
	}
	if len(c.findings) >= maxGuesses {
		return ""
	}
	want := anchorWords(ref.Anchor)
	var all []string
	var best string
	var mostShared int
	for _, h := range headings {
		all = append(all, h.Anchor)
		have := anchorWords(h.Anchor)
		shared := 0
		for _, word := range want {
			if slices.Contains(have, word) || strings.ContainsFunc(word, text.IsUnspaced) && strings.Contains(h.Anchor, word) {
				shared++
			}
		}
		// Two thirds of the anchor's words, or the whole of a title with several.
		if shared > mostShared && (3*shared >= 2*len(want) || shared > 1 && shared >= len(have)) {
			best = h.Anchor
			mostShared = shared
		}
	}
	if mostShared == len(want) && best != "" {
		return best
	}
	return cmp.Or(text.Nearest(ref.Anchor, all), best)
}

// anchorWords returns the first words of an anchor.
func anchorWords(anchor string) []string {
	const maxLength = 200
	return text.LowerWords(text.CodePoints.Cut(anchor, maxLength))
}
