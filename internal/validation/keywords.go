package validation

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file has the words for each keyword of JSON Schema.

// maxNamed limits the alternatives that a message lists.
const maxNamed = 12

func (f failure) faults() []Fault {
	s := f.schema
	switch f.keyword {
	case "":
		return []Fault{f.notAllowed(f.Place, nil)}
	case "required":
		return f.missing(s.Required)
	case "dependentRequired", "dependencies":
		return f.missingBeside(f.rest[0])
	case "additionalProperties":
		return f.unknownKeys()
	case "not":
		return f.excluded()
	case "type":
		return []Fault{f.wrongType()}
	case "enum":
		return []Fault{f.notAmong(s.Enum)}
	case "const":
		return []Fault{f.notAmong(s.Constant)}
	case "uniqueItems":
		return []Fault{f.wants(message.New("%s repeats an item", f.name()), message.New("each item only once"))}
	case "oneOf":
		return []Fault{f.wants(message.New("%s fits several of the schema's alternatives", f.name()), message.New("it to fit exactly one"))}
	case "format":
		return []Fault{f.wants(f.isValue(), formatName(s.Format))}
	case "pattern":
		return []Fault{f.wants(f.isValue(), matching(s))}
	default:
		return []Fault{f.beyondLimit()}
	}
}

func (f failure) beyondLimit() Fault {
	s := f.schema
	characters := message.Count(utf8.RuneCountInString(f.Value.Text), "character")
	items, keys := message.Count(len(f.Value.Items), "item"), message.Count(len(f.Value.Pairs), "key")
	has := func(size message.Message) message.Message { return message.New("%s has %s", f.name(), size) }
	atLeast := func(n int) message.Message { return message.New("at least %s", message.Number(n)) }
	atMost := func(n int) message.Message { return message.New("at most %s", message.Number(n)) }
	switch f.keyword {
	case "minLength":
		return f.wants(has(characters), atLeast(s.MinLength))
	case "maxLength":
		return f.wants(has(characters), atMost(s.MaxLength))
	case "minItems":
		return f.wants(has(items), atLeast(s.MinItems))
	case "maxItems":
		return f.wants(has(items), atMost(s.MaxItems))
	case "additionalItems":
		allowed, _ := s.Items.([]*jsonschema.Schema)
		return f.wants(has(items), atMost(len(allowed)))
	case "minProperties":
		return f.wants(has(keys), atLeast(s.MinProperties))
	case "maxProperties":
		return f.wants(has(keys), atMost(s.MaxProperties))
	case "minContains":
		return f.wants(message.New("%s has too few items that are %s", f.name(), describe(s.Contains)), atLeast(s.MinContains))
	case "maxContains":
		return f.wants(message.New("%s has too many items that are %s", f.name(), describe(s.Contains)), atMost(s.MaxContains))
	case "minimum":
		return f.wants(f.isValue(), message.New("at least %s", number(s.Minimum)))
	case "maximum":
		return f.wants(f.isValue(), message.New("at most %s", number(s.Maximum)))
	case "exclusiveMinimum":
		return f.wants(f.isValue(), message.New("more than %s", number(s.ExclusiveMinimum)))
	case "exclusiveMaximum":
		return f.wants(f.isValue(), message.New("less than %s", number(s.ExclusiveMaximum)))
	case "multipleOf":
		return f.wants(f.isValue(), message.New("a multiple of %s", number(s.MultipleOf)))
	default:
		return f.rejected()
	}
}

func number(r *big.Rat) string {
	value, _ := r.Float64()
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func (f failure) name() message.Message { return f.nameOf(f.Place) }

func (e explainer) nameOf(p Place) message.Message {
	switch {
	case len(p.Keys) == 0:
		return e.rootName
	case p.Key != nil && p.Value == p.Key:
		return message.New("the key")
	default:
		return text.Quote(p.path)
	}
}

func (f failure) isValue() message.Message {
	switch {
	case f.Value.Is(tree.String):
		return message.New("%s is %s", f.name(), text.Quote(f.Value.Text))
	case f.Value.Is(tree.Number), f.Value.Is(tree.Bool):
		return message.New("%s is %s", f.name(), text.Excerpt(f.Value.Text))
	default:
		return message.New("%s is %s", f.name(), f.Value.Kind.Message())
	}
}

func (f failure) butWants(found message.Message, wanted []message.Message) message.Message {
	return message.New("%s, but %s wants %s", found, f.who, message.OrMore(wanted, maxNamed))
}

func (f failure) wants(found message.Message, wanted ...message.Message) Fault {
	return Fault{
		Place: f.Place, Span: f.span(), Problem: f.butWants(found, wanted), Help: f.schema.Description,
		keyword: f.keyword, found: found, wanted: wanted,
	}
}

// rejected is the fault for a keyword that has no words of its own.
func (f failure) rejected() Fault {
	fault := Fault{Place: f.Place, Span: f.span(), Problem: message.New("%s is not what %s wants", f.name(), f.who), keyword: f.keyword}
	if f.schema != nil {
		fault.Help = f.schema.Description
	}
	return fault
}

func (f failure) wrongType() Fault {
	found := message.New("%s is %s", f.name(), f.Value.Kind.Message())
	if f.Value.Is(tree.Number) && slices.Contains(f.schema.Types, "integer") {
		found = f.isValue()
	}
	fault := f.wants(found, forms(f.schema)...)
	isScalar := f.Value.Is(tree.Number) || f.Value.Is(tree.Bool)
	fitsAsText := f.schema.Enum == nil && (f.schema.Pattern == nil || f.schema.Pattern.MatchString(f.Value.Text))
	if isScalar && fitsAsText && slices.Contains(f.schema.Types, "string") {
		fault.Advice, fault.Meant = message.New("Put it in quotes."), f.Value.Text
	}
	return fault
}

func (f failure) notAmong(allowed []any) Fault {
	fault := f.wants(f.isValue(), values(allowed)...)
	var words []string
	for _, value := range allowed {
		if word, ok := value.(string); ok {
			words = append(words, word)
		}
	}
	if slices.Contains(words, f.Value.Text) {
		fault.Advice, fault.Meant = message.New("Put it in quotes."), f.Value.Text
	} else if f.Value.Is(tree.String) {
		fault.suggest(text.Nearest(f.Value.Text, words))
	}
	return fault
}

func (fault *Fault) suggest(meant string) {
	if meant != "" {
		fault.Advice, fault.Meant = message.New("Did you mean %s?", text.Quote(meant)), meant
	}
}

func (f failure) absent(keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return f.Value.Merged(key) != nil })
}

func quoted(keys []string) (all []message.Message) {
	for _, key := range keys {
		all = append(all, text.Quote(key))
	}
	return all
}

func (f failure) missing(required []string) []Fault {
	absent := f.absent(required)
	if len(absent) == 0 {
		return nil
	}
	keys := message.And(quoted(absent))
	fault := Fault{Place: f.Place, Span: f.span(), Missing: true, keyword: f.keyword, wanted: []message.Message{keys}}
	fault.Problem = message.New("%s lacks %s, which %s requires", f.name(), keys, f.who)
	if property := f.schema.Properties[absent[0]]; len(absent) == 1 && property != nil {
		for _, s := range Parts(property) {
			fault.Help = cmp.Or(fault.Help, s.Description)
			if len(s.Enum) > 0 {
				fault.Advice = message.New("Choose from %s.", describe(s))
			}
		}
	}
	return []Fault{fault}
}

func (f failure) missingBeside(key string) []Fault {
	required, _ := f.schema.Dependencies[key].([]string)
	keys := message.And(quoted(f.absent(slices.Concat(required, f.schema.DependentRequired[key]))))
	at := f.child(key)
	if at.Value == nil {
		return nil
	}
	problem := message.New("%s is set, so %s also requires %s", f.nameOf(at), f.who, keys)
	return []Fault{{Place: at, Span: at.keySpan(), Problem: problem, Missing: true, keyword: f.keyword}}
}

func (p Place) keySpan() text.Span {
	if p.Key != nil {
		return p.Key.Span
	}
	return p.span()
}

func (f failure) unknownKeys() (all []Fault) {
	known := slices.Sorted(maps.Keys(f.schema.Properties))
	patterns := slices.Collect(maps.Keys(f.schema.PatternProperties))
	for key := range f.Value.MergedKeys() {
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(key) }
		if key != tree.MergeKey && !slices.Contains(known, key) && !slices.ContainsFunc(patterns, matches) {
			all = append(all, f.notAllowed(f.child(key), known))
		}
	}
	return all
}

func (f failure) notAllowed(at Place, known []string) Fault {
	fault := Fault{Place: at, Span: at.keySpan(), keyword: f.keyword, Problem: message.New("%s does not allow %s", f.who, f.nameOf(at))}
	if len(known) > 0 && at.Key != nil {
		fault.Advice = message.New("The keys that it allows here are %s.", message.AndMore(quoted(known), maxNamed))
		fault.suggest(text.Nearest(at.Key.Text, f.absent(known)))
	}
	return fault
}

// excluded explains "not". Mostly that lists keys or values to leave out.
func (f failure) excluded() (all []Fault) {
	not := f.schema.Not
	for _, s := range append([]*jsonschema.Schema{not}, not.AnyOf...) {
		if !f.Value.Is(tree.Map) || len(s.Required) == 0 || len(f.absent(s.Required)) > 0 {
			continue
		}
		last := len(s.Required) - 1
		fault := f.notAllowed(f.child(s.Required[last]), nil)
		if len(s.Properties) > 0 {
			fault.Span, fault.Problem = fault.span(), message.New("%s does not allow this value of %s", f.who, f.nameOf(fault.Place))
		}
		if last > 0 {
			fault.Problem = message.New("%s together with %s", fault.Problem, message.And(quoted(s.Required[:last])))
		}
		fault.Help = cmp.Or(s.Description, not.Description)
		all = append(all, fault)
	}
	if all != nil {
		return all
	}
	fault := f.wants(f.isValue(), message.New("anything except %s", describe(not)))
	fault.Help = cmp.Or(not.Description, fault.Help)
	if len(Parts(not)) == 1 && forms(not) == nil {
		fault.Span, fault.Problem = f.keySpan(), message.New("%s does not allow %s as it is", f.who, f.name())
	}
	return []Fault{fault}
}

func values(allowed []any) (all []message.Message) {
	for _, value := range allowed {
		if word, ok := value.(string); ok {
			all = append(all, text.Quote(word))
		} else {
			raw, _ := json.Marshal(value) // it came from JSON
			all = append(all, message.Verbatim(text.Excerpt(string(raw))))
		}
	}
	return all
}
