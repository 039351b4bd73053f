package schema

import (
	_ "embed"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/tree"
)

var (
	//go:embed parameters.schema.json
	parametersJSON string
	//go:embed values.schema.json
	valuesJSON string

	parametersShape = sync.OnceValue(func() *jsonschema.Schema {
		compiler := jsonschema.NewCompiler()
		compiler.ExtractAnnotations = true
		_ = compiler.AddResource("mem:///parameters.json", strings.NewReader(parametersJSON)) // if it fails, so does the next line
		return compiler.MustCompile("mem:///parameters.json")
	})
	valuesShape = sync.OnceValue(func() *jsonschema.Schema { return jsonschema.MustCompileString("mem:///values.json", valuesJSON) })
)

// Misfit is a value that breaks the JSON Schema of its file.
type Misfit struct {
	Keys  []string // the way to it; none for the root
	Key   *tree.Node
	Value *tree.Node
}

// ParameterMisfits validates the root of a config/schema.yaml.
func ParameterMisfits(root *tree.Node) []Misfit { return misfits(parametersShape(), root) }

// ValueMisfits validates the root of a config/config.yaml.
func ValueMisfits(root *tree.Node) []Misfit { return misfits(valuesShape(), root) }

// ParameterKeys returns the keys that a parameter may have, sorted.
func ParameterKeys() []string { return slices.Sorted(maps.Keys(parameterKeys())) }

// ParameterHelp explains one of those keys.
func ParameterHelp(key string) string {
	if shape := parameterKeys()[key]; shape != nil {
		return shape.Description
	}
	return ""
}

// ParameterTypes returns the types that a parameter may have.
func ParameterTypes() []string {
	var types []string
	for _, value := range parameterKeys()["type"].Enum {
		types = append(types, value.(string))
	}
	return types
}

func parameterKeys() map[string]*jsonschema.Schema {
	return parametersShape().AdditionalProperties.(*jsonschema.Schema).Properties
}

func misfits(shape *jsonschema.Schema, root *tree.Node) []Misfit {
	failure, failed := errors.AsType[*jsonschema.ValidationError](shape.Validate(instance(root)))
	if !failed {
		return nil
	}
	var found []Misfit
	for queue := []*jsonschema.ValidationError{failure}; len(queue) > 0; queue = queue[1:] {
		if causes := queue[0].Causes; len(causes) > 0 {
			queue = append(queue, causes...)
		} else if m := misfitAt(root, queue[0].InstanceLocation); m.Value != nil {
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b Misfit) int { return a.Value.Span.Start - b.Value.Span.Start })
	return found
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// misfitAt follows a JSON pointer, which the library also percent-encodes.
func misfitAt(root *tree.Node, pointer string) Misfit {
	m := Misfit{Value: root}
	for _, token := range strings.Split(pointer, "/")[1:] {
		if decoded, err := url.PathUnescape(token); err == nil {
			token = decoded
		}
		key := pointerEscapes.Replace(token)
		pair, _ := m.Value.Pair(key)
		m = Misfit{append(m.Keys, key), pair.Key, pair.Value}
	}
	return m
}

// instance gives the validator a node in its own terms. No schema here limits
// a number, so each is zero, which spares YAML's many ways to write one.
func instance(n *tree.Node) any {
	switch {
	case n.Is(tree.Map):
		object := make(map[string]any, len(n.Pairs))
		for _, pair := range n.Pairs {
			if pair.Key.Text != tree.MergeKey {
				object[pair.Key.Text] = instance(pair.Value)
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
		return 0
	case n.Is(tree.String):
		return n.Text
	default:
		return nil
	}
}
