package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/base/change"
	"skillsp/internal/base/files"
	"skillsp/internal/base/memo"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
)

func (c *pathCheck) anchor(ref skill.Reference, found location) {
	if found.kind != files.Regular || !skill.IsMarkdown(found.path) || hasWildcard(ref.Anchor) || isBuiltInAnchor(ref.Anchor) {
		return
	}
	file := c.s.Site.View.Read(found.path)
	body := skill.Of(file).Body()
	if _, ok := body.Section(ref.Anchor); ok || file.Err != nil || !body.Unparsed.Empty() || c.isQuoted(ref.AnchorSpan) {
		return
	}
	where := "This file"
	if ref.Path != "" {
		where = showPath(ref.Path)
	}
	message := fmt.Sprintf("%s has no heading with the anchor #%s.", where, text.Excerpt(ref.Anchor))
	severity, advice := Warning, " Correct the anchor, or add the heading."
	near := evidentAnchor(file, ref.Anchor)
	if near != "" {
		severity, advice = Hint, " The model will find the heading, but a browser needs #"+near+"."
	} else if near = c.nearestAnchor(ref.Anchor, body); near != "" {
		advice = " Did you mean #" + near + "?"
	}
	var fixes []change.Set
	if near != "" {
		fixes = append(fixes, change.Guess("Change to #"+near, c.file, text.Edit{Span: ref.AnchorSpan, New: near}))
	}
	c.report(ref, severity, "anchor-dead", message+advice, fixes...).Span = ref.AnchorSpan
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

// evidentAnchor returns the anchor of a file that differs from a dead one only
// in punctuation, letter case or a section number, or "".
func evidentAnchor(file *files.File, dead string) string {
	byKey := memo.Of(&file.Derived, anchorsKey{}, func() map[string]string {
		anchors := map[string]string{}
		for _, h := range slices.Backward(skill.Of(file).Body().Headings()) {
			for _, key := range slices.Concat(anchorKeys(h.Title), anchorKeys(h.Anchor)) {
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

// nearestAnchor returns the anchor that a dead one misspells, or the only one
// that has more words.
func (c *pathCheck) nearestAnchor(dead string, body *skill.Body) string {
	if len(c.findings) >= mostGuesses {
		return ""
	}
	bare := strings.NewReplacer("-", "", "_", "", " ", "")
	want := bare.Replace(strings.ToLower(dead))
	var all, longer []string
	for _, h := range body.Headings() {
		all = append(all, h.Anchor)
		if have := bare.Replace(h.Anchor); strings.HasPrefix(have, want) || strings.HasSuffix(have, want) {
			longer = append(longer, h.Anchor)
		}
	}
	if len(longer) == 1 {
		return longer[0]
	}
	return text.Nearest(dead, all)
}
