package publish_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"skillsp/analysis/workspace"
	"skillsp/cli/internal/publish"
	"skillsp/internal/archive"
	"skillsp/resolve"
)

func TestCatalogNamesTheSkillWithTooManyFiles(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "mail"), 0o755); err != nil {
		t.Fatal(err)
	}
	buffers := map[string]string{filepath.Join(root, "mail", "SKILL.md"): "---\nname: mail\ndescription: Sorts mail.\n---\n"}
	for i := range archive.MaxEntries {
		buffers[filepath.Join(root, "mail", fmt.Sprintf("%d.pyc", i))] = ""
	}
	options := workspace.Options{Host: resolve.Host{NoHome: true, Root: root, OS: "linux"}, Launch: root, Roots: []string{root}}
	index, err := publish.Catalog(workspace.New(options).WithBuffers(buffers), root, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(index.Refusals); got != "[mail/ has more than 5,000 files and folders.]" {
		t.Errorf("the refusals are %s", got)
	}
}
