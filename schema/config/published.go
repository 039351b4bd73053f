package config

import (
	_ "embed"
	"sync"

	"skillsp/internal/validation"
)

// Its lists of runtimes and rules are written by `go test ./cli/internal/manual -update`.
//
//go:embed skillsp.schema.json
var published string

// Schema returns the JSON Schema of the file, which describes its keys to editors.
var Schema = sync.OnceValue(func() *validation.Schema { return validation.MustCompile(published) })
