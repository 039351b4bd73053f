package schema

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/internal/validation"
)

var (
	//go:embed parameters.schema.json
	parametersJSON string
	//go:embed values.schema.json
	valuesJSON string

	parametersSchema = sync.OnceValue(func() *validation.Schema { return validation.MustCompile(parametersJSON) })
	valuesSchema     = sync.OnceValue(func() *validation.Schema { return validation.MustCompile(valuesJSON) })
)

// ValidateParameters returns the wrong values in the root of a config/schema.yaml.
func ValidateParameters(root *tree.Node) []validation.Place {
	return wrongValues(parametersSchema(), root)
}

// ValidateValues returns the wrong values in the root of a config/config.yaml.
func ValidateValues(root *tree.Node) []validation.Place { return wrongValues(valuesSchema(), root) }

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
	return parametersSchema().Root.AdditionalProperties.(*jsonschema.Schema).Properties
}

func wrongValues(against *validation.Schema, root *tree.Node) (places []validation.Place) {
	faults, _ := against.Validate(root, message.Message{}, message.Message{}) // these schemas take one step for each value
	for _, fault := range faults {
		places = append(places, fault.Place)
	}
	return places
}
