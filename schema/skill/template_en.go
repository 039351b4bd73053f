package skill

var englishTemplate = Template{
	Language: "en",
	Outlines: map[string]string{
		"": `## Steps

1. Say what to do first.

## Result

Say what the user gets, and in which form.

## Limits

Say what this skill does not cover.
`,
		"agent": `## Workflow

1. Say what to do first.

## Domain knowledge

Give the facts and terms that the work needs.

## Limits

Say what this skill does not cover.

## Good practice

Say what a good result has, and what to avoid.
`,
		"tool": `## Parameters

Give the purpose and the format of each.

## Calls

Show how to call the tool.

## Results

Say what comes back, and in which form.

## Errors

Say what can go wrong, and what to do then.
`,
	},
	ExamplesHeading: "## Examples\n\n",
	Examples: `# Examples

## A common request

Give the request, and the answer.

## A request that fails

Give the request, the error, and the way out.
`,
	FieldAdvice: FieldAdvice{
		WhenToUse:        `Name the requests that should trigger the skill. A bare topic, such as "Handles CI issues", is rarely chosen.`,
		WhenToUseExample: "When the user asks why a build failed",
		ManualOnly:       "If the skill pushes, deploys or has other side effects, let only the user start it.",
		Fork:             `A fork has no chat history, so its body cannot rely on "the conversation above".`,
	},
	OwnRequest:   "Use the %s skill",
	OtherRequest: "What is the capital of Peru?",
	parameterKey: "description_en", parameterOpening: "Say what ", parameterClosing: " is for, and its format.",
}
