package validation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file turns the library's tree of errors into one fault for each value.

// Fault is a value or a key that a schema rejects.
type Fault struct {
	Place
	Span    text.Span       // what to mark; it is empty for a root that is a map or a list
	Problem message.Message // a clause: what is there, and what is wanted
	Advice  message.Message // a sentence, or zero
	Help    string          // the schema's description of what is wanted
	Meant   string          // the string or key that was probably meant, or ""
	Missing bool            // the map lacks keys

	keyword string
	found   message.Message   // a clause; zero where the fault is not about the value as a whole
	wanted  []message.Message // the alternatives, each a noun
}

type explainer struct {
	byLocation map[string]*jsonschema.Schema
	root       *tree.Node
	rootName   message.Message
	who        message.Message
}

// failure is one keyword that rejects one value.
type failure struct {
	explainer
	Place
	schema  *jsonschema.Schema
	keyword string
	rest    []string // of the keyword's path, such as the key in dependentRequired
}

// all returns the faults in the order of the text, and only one for each value.
func (e explainer) all(err *jsonschema.ValidationError) []Fault {
	// A value that does not parse has lost its type.
	faults := slices.DeleteFunc(e.faults(err), func(f Fault) bool { return f.Value.Salvaged && f.keyword == "type" })
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(a.Span.Start-b.Span.Start, strings.Compare(a.keyword, b.keyword), message.Compare(a.Problem, b.Problem))
	})
	return slices.CompactFunc(faults, func(a, b Fault) bool {
		return a.Span == b.Span && (a.Problem == b.Problem || !a.found.IsZero() && !b.found.IsZero())
	})
}

func (e explainer) faults(err *jsonschema.ValidationError) (all []Fault) {
	f := e.failureOf(err)
	switch {
	case f.schema == nil:
		return []Fault{f.rejected()}
	case (f.keyword == "anyOf" || f.keyword == "oneOf") && len(err.Causes) > 0:
		return f.alternatives(err.Causes)
	case f.keyword == "minContains" || len(err.Causes) == 0:
		if all = f.faults(); all == nil {
			return []Fault{f.rejected()}
		}
		return all
	}
	for _, cause := range err.Causes {
		all = append(all, e.faults(cause)...)
	}
	for i := range all { // a description beside a $ref is about the same value
		if all[i].Help == "" && all[i].Value == f.Value && !all[i].found.IsZero() {
			all[i].Help = f.schema.Description
		}
	}
	return all
}

// failureOf finds the subschema and the keyword of an error.
func (e explainer) failureOf(err *jsonschema.ValidationError) failure {
	f := failure{explainer: e, Place: placeAt(e.root, err.InstanceLocation)}
	if isAboutKey(err.KeywordLocation) && f.Key != nil {
		f.Value = f.Key
	}
	location := err.AbsoluteKeywordLocation
	var tokens []string
	for e.byLocation[location] == nil && strings.Contains(location, "/") {
		cut := strings.LastIndex(location, "/")
		tokens = slices.Insert(tokens, 0, unescape(location[cut+1:]))
		location = location[:cut]
	}
	f.schema = e.byLocation[location]
	if len(tokens) > 0 {
		f.keyword, f.rest = tokens[0], tokens[1:]
	}
	return f
}

func isAboutKey(keywordLocation string) bool {
	return strings.Contains(strings.ReplaceAll(keywordLocation, "/properties/propertyNames", ""), "/propertyNames")
}

// alternatives explains a value that fits no branch. If it was plainly meant for one, only that one's faults count.
func (f failure) alternatives(causes []*jsonschema.ValidationError) []Fault {
	var branches [][]Fault
	for _, cause := range causes {
		branches = append(branches, f.explainer.faults(cause))
	}
	hasOtherType := func(fault Fault) bool { return fault.Value == f.Value && fault.keyword == "type" }
	hasOtherTag := func(fault Fault) bool { return fault.Value != f.Value && fault.keyword == "const" }
	for _, rulesOut := range []func(Fault) bool{hasOtherType, hasOtherTag} {
		likely := slices.DeleteFunc(slices.Clone(branches), func(faults []Fault) bool { return slices.ContainsFunc(faults, rulesOut) })
		if len(likely) == 0 { // then that is the fault
			for _, faults := range branches {
				likely = append(likely, slices.DeleteFunc(faults, func(fault Fault) bool { return !rulesOut(fault) }))
			}
		}
		branches = likely
	}
	if len(branches) == 1 {
		return branches[0]
	}
	var firsts []Fault
	for _, faults := range branches {
		firsts = append(firsts, slices.MinFunc(faults, func(a, b Fault) int {
			return cmp.Or(len(a.Keys)-len(b.Keys), strings.Compare(a.keyword, b.keyword), message.Compare(a.Problem, b.Problem))
		}))
	}
	return []Fault{f.either(firsts)}
}

// either joins faults of which the author has to correct only one.
func (f failure) either(faults []Fault) Fault {
	joined := faults[0]
	var wanted, problems []message.Message
	isOneValue := true
	for _, fault := range faults {
		isOneValue = isOneValue && fault.Value == joined.Value && len(fault.wanted) > 0
		wanted = appendNew(wanted, fault.wanted...)
		problems = appendNew(problems, fault.Problem)
		if joined.Meant == "" {
			joined.Meant, joined.Advice = fault.Meant, fault.Advice
		}
	}
	if !isOneValue {
		fault := f.rejected()
		fault.Problem = message.New("%s needs one of these corrections: %s", f.name(), message.Clauses(problems...))
		return fault
	}
	joined.Help, joined.wanted = f.schema.Description, wanted
	if joined.Missing {
		joined.Problem = message.New("%s lacks a key: %s wants %s", f.nameOf(joined.Place), f.who, message.OrMore(wanted, maxNamed))
	} else {
		joined.found = cmp.Or(joined.found, f.isValue())
		joined.Problem = f.butWants(joined.found, wanted)
	}
	return joined
}

func appendNew(list []message.Message, more ...message.Message) []message.Message {
	for _, m := range more {
		if !slices.Contains(list, m) {
			list = append(list, m)
		}
	}
	return list
}

// span returns what to mark for a place: a single value, else its key, else the first key of an item.
func (p Place) span() text.Span {
	isSingle := !p.Value.Is(tree.Map) && !p.Value.Is(tree.List)
	switch {
	case isSingle && !p.Value.Span.Empty():
		return p.Value.Span
	case p.Key != nil:
		return p.Key.Span
	case len(p.Keys) == 0:
		return text.Span{}
	case len(p.Value.Pairs) > 0:
		return p.Value.Pairs[0].Key.Span
	default:
		return p.Value.Span
	}
}
