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

	parametersSchema = sync.OnceValue(func() *jsonschema.Schema {
		compiler := jsonschema.NewCompiler()
		compiler.ExtractAnnotations = true
		_ = compiler.AddResource("mem:///parameters.json", strings.NewReader(parametersJSON)) // if it fails, so does the next line
		return compiler.MustCompile("mem:///parameters.json")
	})
	valuesSchema = sync.OnceValue(func() *jsonschema.Schema { return jsonschema.MustCompileString("mem:///values.json", valuesJSON) })
)

// ValidationError is a value that breaks the JSON Schema of its file.
type ValidationError struct {
	Keys  []string // the keys that lead to it; none for the root
	Key   *tree.Node
	Value *tree.Node
}

// ValidateParameters validates the root of a config/schema.yaml.
func ValidateParameters(root *tree.Node) []ValidationError { return validate(parametersSchema(), root) }

// ValidateValues validates the root of a config/config.yaml.
func ValidateValues(root *tree.Node) []ValidationError { return validate(valuesSchema(), root) }

// ParameterKeys returns the keys that a parameter may have, sorted.
func ParameterKeys() []string { return slices.Sorted(maps.Keys(parameterKeys())) }

// ParameterHelp explains one of the ParameterKeys.
func ParameterHelp(key string) string {
	if property := parameterKeys()[key]; property != nil {
		return property.Description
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
	return parametersSchema().AdditionalProperties.(*jsonschema.Schema).Properties
}

func validate(against *jsonschema.Schema, root *tree.Node) []ValidationError {
	failure, failed := errors.AsType[*jsonschema.ValidationError](against.Validate(instance(root)))
	if !failed {
		return nil
	}
	var found []ValidationError
	for queue := []*jsonschema.ValidationError{failure}; len(queue) > 0; queue = queue[1:] {
		if causes := queue[0].Causes; len(causes) > 0 {
			queue = append(queue, causes...)
		} else if m := errorAt(root, queue[0].InstanceLocation); m.Value != nil {
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b ValidationError) int { return a.Value.Span.Start - b.Value.Span.Start })
	return found
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// errorAt follows a JSON pointer, which the library also percent-encodes.
func errorAt(root *tree.Node, pointer string) ValidationError {
	m := ValidationError{Value: root}
	for _, token := range strings.Split(pointer, "/")[1:] {
		if decoded, err := url.PathUnescape(token); err == nil {
			token = decoded
		}
		key := pointerEscapes.Replace(token)
		pair, _ := m.Value.Pair(key)
		m = ValidationError{append(m.Keys, key), pair.Key, pair.Value}
	}
	return m
}

// instance converts a node to the Go values that the validator takes. No schema here limits
// a number, so every number becomes zero. That avoids parsing YAML's many ways to write one.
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
