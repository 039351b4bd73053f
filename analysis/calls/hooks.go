package calls

import (
	"slices"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/internal/usage"
	"skillsp/resolve"
	"skillsp/schema/hooks"
)

// hookRunners returns the runtimes whose hooks are modelled. If there is none, the usual format of plugins applies.
func hookRunners(readers []*resolve.Runtime) (runners []*resolve.Runtime) {
	for _, runtime := range readers {
		if _, modelled := runtime.HookFormat(); modelled {
			runners = append(runners, runtime)
		}
	}
	if runners == nil {
		return []*resolve.Runtime{resolve.PluginFormat()}
	}
	return runners
}

// inHooks returns the calls in a map of events, in the order of the text. A call that several runtimes make is there once.
func (o *origin) inHooks(events *tree.Node, src string) (found []Call) {
	if events == nil {
		return nil
	}
	seen := map[text.Span]*resolve.Runtime{}
	for _, runtime := range hookRunners(o.readers) {
		format, _ := runtime.HookFormat()
		for _, group := range hooks.Read(events, format).Groups {
			for _, hook := range group.Hooks {
				for _, call := range o.inHook(runtime, hook, src) {
					if first := seen[call.Span]; first == nil || first == runtime {
						seen[call.Span] = runtime
						found = append(found, call)
					}
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Call) int { return a.Span.Start - b.Span.Start })
	return found
}

// inHook returns the calls of one handler. A hook is run as it stands, so it has no placeholders.
func (o *origin) inHook(runtime *resolve.Runtime, hook hooks.Hook, src string) (found []Call) {
	for _, command := range hook.Code(src).Calls {
		if isChangeOfFolder(command) {
			break
		}
		launch, ok := launchOf(command.Words)
		if !ok {
			continue
		}
		call := Call{Script: o.hookScript(runtime, launch.path()), ScriptSpan: launch.script.Span, AsModule: launch.asModule}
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
	return found
}

func isAnyWords(word usage.Word) bool { return word.Kind == usage.AnyWords }
