package claudecode

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var optionKey = memo.Regexp(`^[a-zA-Z_]\w*$`)

var optionFields = schema.Fields{
	{
		Name: "type", Type: schema.String, Required: true, Values: []string{"string", "number", "boolean", "directory", "file"},
		Help: "The type of the option's value.",
	},
	{Name: "title", Type: schema.String, Required: true, Help: "The label that the user sees."},
	{Name: "description", Type: schema.String, Required: true, Help: "The help text that the user sees."},
	{Name: "required", Type: schema.Boolean, Help: "Whether the user must give a value."},
	{
		Name: "default", Type: schema.String | schema.Number | schema.Boolean | schema.List,
		Help: "The value if the user gives none. With `options`, it must be one of them, in the same letter case.",
	},
	{Name: "multiple", Type: schema.Boolean, Help: "Whether the value is a list of strings."},
	{Name: "sensitive", Type: schema.Boolean, Help: "Whether the value is a secret. A secret is not put into the text of a skill."},
	{Name: "min", Type: schema.Number, Help: "The lowest number that is allowed."},
	{Name: "max", Type: schema.Number, Help: "The highest number that is allowed."},
	{
		Name: "options", Type: schema.List,
		Help: "The strings that the user chooses from. The option then needs a `default` or `required`, and cannot be `multiple` or `sensitive`.",
	},
}

// checkOption checks an option under userConfig.
func (f *checker) checkOption(pair tree.Pair) {
	option := record{pair.Value, f, pair.Key.Span, message.New("the option %s", text.Quote(pair.Key.Text)), optionFields}
	if !optionKey().MatchString(pair.Key.Text) {
		option.refuse(pair.Key, message.New("%s may have only letters, digits and _ in its key", option.title), message.Message{})
	}
	if !option.checkShape() {
		return
	}
	choices, hasChoices := option.Pair("options")
	preset := option.Get("default")
	isOneString := option.Get("type").Text == "string" && !option.Get("multiple").IsBool(true)
	switch {
	case slices.ContainsFunc(preset.Elements(), isNotString):
		option.refuse(preset, message.New("%s may contain only strings", "default"), message.Message{})
	case !hasChoices:
	case !isOneString || option.Get("sensitive").IsBool(true):
		cause := message.New("only an option of the type string that is neither multiple nor sensitive can have options")
		option.refuse(choices.Key, cause, message.New("Remove options, and name the values in the description."))
	case len(choices.Value.Items) == 0:
		option.refuse(choices.Value, message.New("%s has an empty list of options", option.title), message.New("Fill it in, or remove it."))
	default:
		checkChoices(option, choices)
	}
}

// checkChoices checks the strings that the user chooses from, and the default among them.
func checkChoices(option record, choices tree.Pair) {
	var allowed []string
	seen := map[string]bool{}
	for _, choice := range driver.Capped(choices.Value.Items) {
		folded := strings.ToLower(choice.Text)
		if cause := choiceProblem(choice, seen[folded]); !cause.IsZero() {
			option.refuse(choice, cause, message.Message{})
			return
		}
		seen[folded] = true
		allowed = append(allowed, choice.Text)
	}
	preset := option.Get("default")
	isPreset := func(choice *tree.Node) bool { return choice.Text == preset.Str() }
	switch {
	case preset == nil && !option.Get("required").IsBool(true):
		cause := message.New("%s has options, but no default", option.title)
		option.refuse(choices.Key, cause, message.New("Make one of them the default, or set required to true."))
	case preset == nil, slices.ContainsFunc(choices.Value.Items, isPreset):
	case preset.Is(tree.String):
		const maxNamed = 5
		cause := message.New("the default %s is not one of the options, %s", text.Quote(preset.Text), message.OrMore(allowed, maxNamed))
		option.refuseValue(preset, cause, allowed)
	default:
		option.refuse(preset, message.New("the default is %s, not one of the options", preset.Kind.Message()), message.Message{})
	}
}

func choiceProblem(choice *tree.Node, isRepeated bool) message.Message {
	const maxLength = 64
	isInvisible := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }
	switch {
	case isBlank(choice):
		return message.New("options may contain only strings that are not empty")
	case len(utf16.Encode([]rune(choice.Text))) > maxLength:
		return message.New("an item of options may have at most %s", message.Count(maxLength, "character"))
	case strings.ContainsFunc(choice.Text, isInvisible):
		return message.New("an item of options may not contain a control character or an invisible one")
	case strings.TrimSpace(choice.Text) != choice.Text:
		return message.New("an item of options may not start or end with a space")
	case isRepeated:
		return message.New("options has %s twice, if letter case is ignored", text.Quote(choice.Text))
	default:
		return message.Message{}
	}
}
