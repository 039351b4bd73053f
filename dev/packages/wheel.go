package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
)

// wheel holds no Python. An installer copies the files in .data/scripts to where its commands are.
func (r release) wheel(t target, program file) file {
	version := pythonVersion(r.version)
	stem := "skillsp-" + version
	info := stem + ".dist-info/"
	program.name = stem + ".data/scripts/" + program.name

	metadata := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: skillsp\nVersion: %s\nSummary: %s\nLicense: MIT\n", version, description)
	tags := []byte("Wheel-Version: 1.0\nGenerator: skillsp\nRoot-Is-Purelib: false\n")
	for platform := range strings.SplitSeq(t.platforms, ".") {
		tags = fmt.Appendf(tags, "Tag: py3-none-%s\n", platform)
	}
	entries := []file{program, {name: info + "METADATA", data: metadata}, {name: info + "WHEEL", data: tags}, {name: info + "LICENSE", data: r.licence}}

	var record []byte
	for _, f := range entries {
		digest := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(digest[:]), len(f.data))
	}
	record = fmt.Appendf(record, "%sRECORD,,\n", info)
	entries = append(entries, file{name: info + "RECORD", data: record})
	return file{name: stem + "-py3-none-" + t.platforms + ".whl", data: zipped(entries)}
}
