package calls

import (
	"slices"

	"skillsp/internal/tree"
	"skillsp/internal/usage"
	"skillsp/resolve"
	"skillsp/schema/hooks"
)

// inHooks returns the calls in a map of events. A hook is run as it stands, so it has no placeholders.
func (o *origin) inHooks(events *tree.Node, src string) (found []Call) {
	if events == nil {
		return nil
	}
	field, _ := resolve.PluginFormat().Fields().Lookup("hooks")
	for _, group := range hooks.Read(events, field.Nested).Groups {
		for _, hook := range group.Hooks {
			code := hook.Code(src)
			for _, command := range code.Calls {
				if isChangeOfFolder(command) {
					break
				}
				launch, ok := launchOf(command.Words)
				if !ok {
					continue
				}
				call := Call{Script: o.hookScript(launch.path()), ScriptSpan: launch.script.Span, AsModule: launch.asModule}
				if call.Script == "" {
					continue
				}
				for _, word := range launch.arguments {
					call.Words = append(call.Words, executedWord(word))
				}
				call.Complete = !launch.getsMore && !slices.ContainsFunc(call.Words, isAnyWords)
				call.Span = command.Span
				call.Span.Start = call.ScriptSpan.Start
				found = append(found, call)
			}
		}
	}
	return found
}

func isAnyWords(word usage.Word) bool { return word.Kind == usage.AnyWords }
