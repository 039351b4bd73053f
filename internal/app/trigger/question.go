package trigger

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"skillsp/internal/base/text"
	"skillsp/resolve"
)

const (
	toolName      = "skill"
	parameterName = "id"

	// Its last sentence keeps a model from carrying the request out, at the user's cost.
	instruction = "You are an agent that has the skills below. If one of them fits the user's request, " +
		"call the " + toolName + " tool with its ID. If none fits, call no tool and reply only: none\n\n"
)

// errNonsense marks a reply that says nothing about the skill. It spoils one test, not the whole run.
var errNonsense = errors.New("the model's reply makes no sense")

// prompt is what all questions about one listing share.
type prompt struct {
	system string
	ids    []string // sorted
}

func promptFor(listing *resolve.Listing) *prompt {
	p := &prompt{system: instruction + text.Mask(listing.Text)}
	for _, e := range listing.Entries {
		p.ids = append(p.ids, e.ID)
	}
	slices.Sort(p.ids)
	p.ids = slices.Compact(p.ids)
	return p
}

// question is one call. The runs of a request differ only in their number, which is not sent.
type question struct {
	*prompt
	request string
	run     int
}

// body sets no temperature and no length: some models refuse either, and runtimes use the defaults.
func (q question) body(model string) openai.ChatCompletionRequest {
	return openai.ChatCompletionRequest{
		Model: model,
		Messages: []openai.ChatCompletionMessage{
			{Role: openai.ChatMessageRoleSystem, Content: q.system},
			{Role: openai.ChatMessageRoleUser, Content: q.request},
		},
		Tools: []openai.Tool{{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{
			Name: toolName, Description: "Load one of the listed skills.",
			Parameters: map[string]any{
				"type": "object", "required": []string{parameterName},
				"properties": map[string]any{parameterName: map[string]any{"type": "string", "description": "The skill's ID.", "enum": q.ids}},
			},
		}}},
	}
}

var callAsText = regexp.MustCompile(`<tool_call>|<function=|\[TOOL_CALLS\]|"name"\s*:\s*"` + toolName + `"`)

// answerIn reads a reply. What it cites from it goes through quote.
func (q question) answerIn(reply openai.ChatCompletionChoice, quote func(string) string) (Answer, error) {
	answer := Answer{}
	for _, call := range reply.Message.ToolCalls {
		var arguments map[string]any
		err := json.Unmarshal([]byte(call.Function.Arguments), &arguments)
		id, ok := arguments[parameterName].(string)
		switch id = strings.TrimSpace(id); {
		case call.Function.Name != toolName:
			return nil, fmt.Errorf("%w: it calls the tool %s, which was not offered", errNonsense, quote(call.Function.Name))
		case err != nil || !ok:
			return nil, fmt.Errorf("%w: its call %s names no skill", errNonsense, quote(call.Function.Arguments))
		case !slices.Contains(q.ids, id):
			return nil, fmt.Errorf("%w: it calls the skill %s, which is not listed", errNonsense, quote(id))
		}
		answer = append(answer, id)
	}
	words, end := strings.TrimSpace(reply.Message.Content+reply.Message.Refusal), reply.FinishReason
	switch {
	case len(answer) > 0:
	case end == openai.FinishReasonLength, end == openai.FinishReasonContentFilter:
		return nil, fmt.Errorf("%w: the server cut it off (%s)", errNonsense, end)
	case words == "" && end != openai.FinishReasonStop:
		return nil, fmt.Errorf("%w: it is empty", errNonsense)
	case callAsText.MatchString(words), words != "none" && slices.Contains(q.ids, words):
		return nil, fmt.Errorf("%w: it writes %s in place of a call; this model or server may not support tools", errNonsense, quote(words))
	}
	return answer, nil
}
