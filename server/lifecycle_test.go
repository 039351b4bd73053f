package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// MarkInitialize starts the session with some parameters replaced. Without
// it, the project is the one workspace folder and the client can do all.
func (e *editor) MarkInitialize(overrides string) {
	params := object{
		"workspaceFolders": []object{{"uri": e.uri("."), "name": "project"}},
		"capabilities": object{
			"experimental": object{"skillsp": object{"suggestCommand": object{"title": "Suggest", "command": "suggest"}}},
			"general":      object{"positionEncodings": []string{e.encoding}},
			"window":       object{"showDocument": object{"support": true}, "workDoneProgress": true},
			"textDocument": object{
				"hover":      object{"contentFormat": []string{"markdown"}},
				"completion": object{"completionItem": object{"snippetSupport": true, "documentationFormat": []string{"markdown"}}},
				"signatureHelp": object{"signatureInformation": object{
					"documentationFormat": []string{"markdown"}, "parameterInformation": object{"labelOffsetSupport": true},
				}},
				"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
				"rename":         object{"prepareSupport": true},
				"codeAction":     object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}},
			},
			"workspace": object{
				"applyEdit":     true,
				"configuration": true,
				"codeLens":      object{"refreshSupport": true},
				"inlayHint":     object{"refreshSupport": true},
				"workspaceEdit": object{"documentChanges": true, "resourceOperations": []string{"create", "rename"}},
			},
		},
	}
	e.must(json.Unmarshal([]byte(overrides), &params))
	if strings.Contains(overrides, `"capabilities"`) {
		e.encoding = "utf-16"
	}
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	e.call("initialize", params, &result)
	if got := result.Capabilities.PositionEncoding; got != e.encoding {
		e.fail("the server chose %q", got)
	}
	e.notify("initialized", nil)
	e.started = true
}

// MarkNotify sends any notification.
func (e *editor) MarkNotify(method, params string) { e.notify(method, json.RawMessage(params)) }

// MarkCall sends any request, and expects an error code, or 0.
func (e *editor) MarkCall(method, params, code string) {
	got, err := 0, e.try(method, json.RawMessage(params), nil)
	if failure, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		got, err = int(failure.Code), nil
	}
	if err != nil || strconv.Itoa(got) != code {
		e.fail("got code %d, error %v", got, err)
	}
}

// MarkHeard waits for a message from the server whose parameters contain a text.
func (e *editor) MarkHeard(method, part string) {
	e.eventually(part, func() string {
		all := e.heard(method)
		if len(all) > 0 && strings.Contains(fmt.Sprintf("%s", all), part) {
			return part
		}
		return fmt.Sprintf("%s", all)
	})
}

// MarkSettings changes the settings, for the server to ask for.
func (e *editor) MarkSettings(section string) {
	e.mu.Lock()
	e.section = json.RawMessage(section)
	e.mu.Unlock()
	e.notify("workspace/didChangeConfiguration", object{"settings": nil})
}

func TestRequestsOutsideTheSession(t *testing.T) {
	e := newEditor(t, &txtar.Archive{}, "utf-16")
	e.MarkCall("textDocument/hover", "{}", "-32002")
	e.MarkInitialize("{}")
	e.call("shutdown", nil, nil)
	e.MarkCall("textDocument/hover", "{}", "-32600")
	e.notify("exit", nil)
	e.must(<-e.served)
}

func TestLeavingWithoutShutdown(t *testing.T) {
	for how, leave := range map[string]func(*editor){
		"exit":    func(e *editor) { e.notify("exit", nil) },
		"hang up": func(e *editor) { e.must(e.conn.Close()) },
	} {
		e := newEditor(t, &txtar.Archive{}, "utf-16")
		e.MarkInitialize(`{"capabilities": {}}`)
		leave(e)
		if <-e.served == nil {
			t.Errorf("%s: no error", how)
		}
	}
}

func TestShutdownDoesNotWaitForTheEditor(t *testing.T) {
	e := newEditor(t, &txtar.Archive{}, "utf-16")
	e.ignores = "workspace/applyEdit"
	e.MarkInitialize("{}")
	answered := make(chan error)
	go func() {
		answered <- e.try("workspace/executeCommand", object{"command": applyCommand, "arguments": []object{{}}}, nil)
	}()
	e.MarkHeard(e.ignores, "edit")
	e.call("shutdown", nil, nil)
	if failure, ok := errors.AsType[*jsonrpc2.Error](<-answered); !ok || failure.Code != -32800 {
		t.Errorf("the command ended with %v", failure)
	}
	e.notify("exit", nil)
	e.must(<-e.served)
}

func TestTheServerEndsWithTheEditorsProcess(t *testing.T) {
	t.Parallel()
	id, end := fixture.Process(t)
	e := newEditor(t, &txtar.Archive{}, "utf-16")
	e.MarkInitialize(fmt.Sprintf(`{"processId": %d}`, id))
	e.MarkCall("skillsp/skills", "{}", "0")
	end()
	select {
	case err := <-e.served:
		if err == nil {
			t.Error("no error")
		}
	case <-time.After(patience):
		t.Fatal("the server goes on")
	}

	// So looks an editor outside the server's container.
	e = newEditor(t, &txtar.Archive{}, "utf-16")
	e.MarkInitialize(fmt.Sprintf(`{"processId": %d}`, id))
	e.MarkCall("skillsp/skills", "{}", "0")
	e.quit()
}
