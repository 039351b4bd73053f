package main

import (
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed skillsp.cjs
var launcher []byte

// npmMain is the package that users install. It names each platform's package
// by a path beside its own tarball, and npm takes the one that fits. A version
// there would send npm to the registry, where anyone may take the name.
func (r release) npmMain(chosen []target) file {
	platforms := map[string]string{}
	for _, t := range chosen {
		platforms[t.npmName()] = "file:" + r.npmFile(t)
	}
	fields := map[string]any{
		"name": "skillsp", "bin": map[string]string{"skillsp": "skillsp.cjs"},
		"engines": map[string]string{"node": ">=18"}, "optionalDependencies": platforms,
	}
	return r.npmPackage("skillsp.tgz", fields, file{"skillsp.cjs", launcher, true})
}

func (r release) npmPlatform(t target, program file) file {
	system, processor, _ := strings.Cut(t.name, "-")
	fields := map[string]any{"name": t.npmName(), "os": []string{system}, "cpu": []string{processor}}
	return r.npmPackage(r.npmFile(t), fields, program)
}

func (r release) npmPackage(name string, fields map[string]any, content file) file {
	fields["version"], fields["description"], fields["license"] = r.version, description, "MIT"
	manifest, err := json.MarshalIndent(fields, "", "  ")
	must(err)
	return file{name: name, data: tarball([]file{{name: "package.json", data: manifest}, {name: "LICENSE", data: r.licence}, content})}
}

func (t target) npmName() string { return "skillsp-" + t.name }

// npmFile has the version in it, because npm keeps what it has installed from the same path.
func (r release) npmFile(t target) string { return t.npmName() + "-" + r.version + ".tgz" }
