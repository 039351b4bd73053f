package evals

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// readVariant reads the shapes that no guide describes, and that authors write all the same.
func (d *Document) readVariant(root *tree.Node) {
	if items := root.Elements(); anyHas(items, promptKey) {
		d.read(items, promptKey)
	}
	for _, pair := range root.Entries() {
		items := pair.Value.Elements()
		switch {
		case pair.Key.Text == triggerKey:
			d.readList(items, true)
		case pair.Key.Text == "should_not_trigger":
			d.readList(items, false)
		case slices.Contains([]string{"evals", "queries", "cases", "tests", "test_cases"}, pair.Key.Text):
			if anyHas(items, queryKey, triggerKey) {
				d.read(items, queryKey)
			} else if anyHas(items, promptKey, triggerKey) {
				d.read(items, promptKey)
			}
		}
	}
}

// readList reads requests whose list says whether they should trigger.
func (d *Document) readList(items []*tree.Node, shouldTrigger bool) {
	for _, item := range items {
		d.Known = true
		request := cmp.Or(item.Get(queryKey), item.Get(promptKey), item.Get("text"), item)
		switch {
		case len(d.Requests)+len(d.Problems) >= maxRequests:
			d.addTooMany(item)
			return
		case strings.TrimSpace(request.Str()) == "":
			d.add(item, message.New("this entry has no %s", text.Quote(queryKey)), message.Message{})
		default:
			d.Requests = append(d.Requests, Request{Text: request.Text, Span: request.Span, ShouldTrigger: shouldTrigger})
		}
	}
}
