// Package validation checks a tree against a JSON Schema, and says in plain words what the schema wants.
// It reads schemas only through a view, never from the network, and knows nothing about skills.
package validation

import (
	"errors"
	"math"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"gopkg.in/yaml.v3"

	"skillsp/internal/message"
	"skillsp/internal/tree"
)

// maxSteps limits the subschemas that one validation applies. A few nested references can ask for billions.
const maxSteps = 200_000

var errTooManySteps = message.Errorf("the schema needs more than %s steps, which is skillsp's limit", message.Number(maxSteps))

// Schema is a compiled JSON Schema. It is safe for concurrent use.
type Schema struct {
	Root *jsonschema.Schema

	byLocation map[string]*jsonschema.Schema
	steps      *stepCounter
}

// stepCounter is an extension that the library runs with each subschema.
type stepCounter struct {
	mu    sync.Mutex // held during a validation
	count int
}

func (c *stepCounter) Compile(jsonschema.CompilerContext, map[string]any) (jsonschema.ExtSchema, error) {
	return c, nil
}

func (c *stepCounter) Validate(jsonschema.ValidationContext, any) error {
	c.count++
	if c.count > maxSteps {
		panic(errTooManySteps) // the library has no other way to stop
	}
	return nil
}

// run returns the library's result, or errTooManySteps.
func (s *Schema) run(root *tree.Node) (err error) {
	s.steps.mu.Lock()
	defer s.steps.mu.Unlock()
	defer func() {
		if s.steps.count > maxSteps && recover() != nil {
			err = errTooManySteps
		}
	}()
	s.steps.count = 0
	return s.Root.Validate(instance(root))
}

// Validate returns one fault for each wrong value, in the order of the text. The messages say what who wants,
// and call the root by a name. An error means that the schema could not be applied.
func (s *Schema) Validate(root *tree.Node, name, who message.Message) ([]Fault, error) {
	if root == nil {
		root = &tree.Node{Kind: tree.Null}
	}
	err := s.run(root)
	if failure, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return explainer{s.byLocation, root, name, who}.all(failure), nil
	}
	if _, ok := errors.AsType[jsonschema.InfiniteLoopError](err); ok {
		return nil, errLoop
	}
	return nil, err
}

// Place is a value in a tree.
type Place struct {
	Keys  []string   // the keys and list indexes that lead to it; none for the root
	Key   *tree.Node // nil for the root, and for an item of a list
	Value *tree.Node

	path string // as in plugins[2].name
}

func (p Place) child(token string) Place {
	child := Place{Keys: append(p.Keys[:len(p.Keys):len(p.Keys)], token)}
	if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(p.Value.Elements()) {
		child.Value = p.Value.Items[i]
		child.path = p.path + "[" + token + "]"
		return child
	}
	pair, _ := p.Value.Pair(token)
	child.Key = pair.Key
	child.Value = p.Value.Merged(token)
	child.path = strings.TrimPrefix(p.path+"."+token, ".")
	return child
}

// placeAt follows a JSON pointer as far as it leads. The library leaves an empty key out of it.
func placeAt(root *tree.Node, pointer string) Place {
	p := Place{Value: root}
	for _, token := range strings.Split(pointer, "/")[1:] {
		child := p.child(unescape(token))
		if child.Value == nil {
			break
		}
		p = child
	}
	return p
}

// unescape decodes one part of a JSON pointer, which the library also percent-encodes.
func unescape(token string) string {
	if decoded, err := url.PathUnescape(token); err == nil {
		token = decoded
	}
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// instance converts a node to the Go values that the library takes.
func instance(n *tree.Node) any {
	switch {
	case n.Is(tree.Map):
		object := make(map[string]any, len(n.Pairs))
		for key := range n.MergedKeys() {
			if key != tree.MergeKey {
				object[key] = instance(n.Merged(key))
			}
		}
		return object
	case n.Is(tree.List):
		array := make([]any, len(n.Items))
		for i, item := range n.Items {
			array[i] = instance(item)
		}
		return array
	case n.Is(tree.Bool):
		return n.IsBool(true)
	case n.Is(tree.Number):
		var number float64
		if yaml.Unmarshal([]byte(n.Text), &number) != nil || math.IsInf(number, 0) || math.IsNaN(number) {
			return n.Text // JSON has no such number
		}
		return number
	case n.Is(tree.Null):
		return nil
	default:
		return n.Text
	}
}
