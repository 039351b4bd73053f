package ide

import (
	"skillsp/schema"
)

// tagTip explains a tag or a helper call, where a judging runtime follows them.
func tagTip(p page, offset int) (Tip, bool) {
	if !p.followsTags() {
		return Tip{}, false
	}
	for _, tag := range p.doc.Body().Tags {
		if construct, ok := schema.Tag(tag.Name); ok && tag.NameSpan.Touches(offset) {
			return Tip{tag.NameSpan, paragraphs(fenced(construct.Usage), construct.Help)}, true
		}
	}
	for _, call := range p.doc.Body().Calls {
		if construct, ok := schema.Helper(call.Helper); ok && call.HelperSpan.Touches(offset) {
			return Tip{call.HelperSpan, paragraphs(fenced(construct.Usage), construct.Help)}, true
		}
	}
	return Tip{}, false
}
