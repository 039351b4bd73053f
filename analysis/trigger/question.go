package trigger

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	openai "github.com/sashabaranov/go-openai"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
)

const (
	toolName      = "skill"
	parameterName = "id"

	// Its last sentence keeps a model from carrying the request out, at the user's cost.
	instruction = "You are an agent that has the skills below. If one of them fits the user's request, " +
		"call the " + toolName + " tool with its ID. If none fits, call no tool and reply only: none\n\n"
)

// prompt is what all questions about one listing share.
type prompt struct {
	system string
	ids    []string   // sorted
	tokens func() int // of system
}

func promptFor(listing *resolve.Listing) *prompt {
	p := &prompt{system: instruction + text.Mask(listing.Text)}
	p.tokens = sync.OnceValue(func() int { return tokens.Count(p.system) })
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

var callAsText = memo.Regexp(`<tool_call>|<function=|\[TOOL_CALLS\]|"name"\s*:\s*"` + toolName + `"`)

// answerIn reads a reply, or says why it makes no sense. What it cites from it goes through quote.
func (q question) answerIn(reply openai.ChatCompletionResponse, quote func(string) message.Message) (Answer, error) {
	answer, choice := Answer{}, reply.Choices[0]
	for _, call := range choice.Message.ToolCalls {
		var arguments map[string]any
		err := json.Unmarshal([]byte(call.Function.Arguments), &arguments)
		id, ok := arguments[parameterName].(string)
		id = strings.TrimSpace(id)
		switch {
		case call.Function.Name != toolName:
			return nil, message.Errorf("it calls the tool %s, which was not offered", quote(call.Function.Name))
		case err != nil || !ok:
			return nil, message.Errorf("its call %s names no skill", quote(call.Function.Arguments))
		case !slices.Contains(q.ids, id):
			return nil, message.Errorf("it calls the skill %s, which is not listed", quote(id))
		}
		answer = append(answer, id)
	}
	words := strings.TrimSpace(choice.Message.Content)
	end := strings.ToLower(string(choice.FinishReason))
	hasFunctionCall := choice.Message.FunctionCall != nil && choice.Message.FunctionCall.Name != ""
	wroteNothing := reply.Usage.PromptTokens > 0 && reply.Usage.CompletionTokens == 0
	switch {
	case len(answer) > 0:
	case end == "length":
		return nil, message.Errorf("the server cut it off (length)")
	case choice.Message.Refusal != "":
		return nil, message.Errorf("it refuses the request with %s", quote(choice.Message.Refusal))
	case words == "" && (end == "" || wroteNothing):
		return nil, message.Errorf("it is empty")
	case slices.Contains([]string{"tool_calls", "function_call", "tool_use"}, end), hasFunctionCall:
		return nil, message.Errorf("it announces a tool call, but contains none")
	case callAsText().MatchString(words), words != "none" && slices.Contains(q.ids, words):
		return nil, message.Errorf("it writes %s instead of a call; this model or server may not support tools", quote(words))
	}
	return answer, nil
}
