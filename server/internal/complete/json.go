package complete

import (
	"slices"

	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/server/internal/fields"
)

// This file writes proposals as JSON.

func jsonKeyProposals(fs fields.Set, c tree.Cursor) []Proposal {
	return keyProposals(fs, c, func(key string) Proposal {
		proposal := word(c.Word, KeyKind, key)
		proposal.Text = tree.QuoteJSON(key)
		if c.Quoted {
			proposal.Text = proposal.Text[1:]
		}
		if c.Quoted && !c.Unclosed {
			proposal.Span.End++
		}
		if !c.HasColon {
			proposal.Text += ": "
		}
		return proposal
	})
}

// quoteJSON adds the quotes that values lack at the cursor. Within quotes, it leaves out booleans and numbers.
func quoteJSON(fs fields.Set, c tree.Cursor, all []Proposal) []Proposal {
	isNumber := slices.ContainsFunc(fs.At(c.Keys), func(f schema.Field) bool { return f.Type == schema.Number })
	isBare := func(proposal Proposal) bool { return isNumber || proposal.Label == "true" || proposal.Label == "false" }
	for i, proposal := range all {
		quoted := tree.QuoteJSON(proposal.Label)
		switch {
		case isBare(proposal):
		case !c.Quoted:
			all[i].Text = quoted
		default:
			// VS Code proposes the file's other values with their quotes, and puts first what matches the typed quote.
			all[i].Span.Start--
			all[i].Filter = `"` + proposal.Label
			all[i].Text = quoted
			if !c.Unclosed {
				all[i].Text = quoted[:len(quoted)-1]
			}
		}
	}
	return slices.DeleteFunc(all, func(proposal Proposal) bool { return c.Quoted && isBare(proposal) })
}

// escapeJSON makes proposals fit into a JSON string.
func escapeJSON(all []Proposal) []Proposal {
	for i, proposal := range all {
		quoted := tree.QuoteJSON(proposal.Text)
		all[i].Text = quoted[1 : len(quoted)-1]
	}
	return all
}
