package script

import (
	"path/filepath"
	"strings"
	"testing"

	"skillsp/internal/files"
)

func TestMissingImports(t *testing.T) {
	tree := files.Tree{}
	for path, src := range map[string]string{
		".gitignore":            "_version.py\nbuilt/\n*.so\n",
		"box/__init__.py":       "SIZE = 1\n",
		"box/labels.py":         "",
		"box/fast.abi3.so":      "",
		"box/parts/lid.py":      "",
		"lazy/__init__.py":      "def __getattr__(name): ...\n",
		"aliased/__init__.py":   "from . import compat\n",
		"aliased/compat.py":     "import sys\nsys.modules['aliased.old'] = sys\n",
		"namespace/one.py":      "",
		"importlib/__init__.py": "",
		"setup_path.py":         "import sys\nsys.path.insert(0, '..')\n",
		"plain.py":              "import os\n",
		"wide/__init__.py":      "__path__.append('more')\n",
	} {
		tree[path] = files.NodeOf(src)
	}
	dir := filepath.Join(t.TempDir(), "脚本 a")
	for src, want := range map[string]string{
		"import box.lables as l":                        "box lables labels",
		"\uFEFF'Doc'\r\nfrom box.gone.x import a, b":    "box gone ",
		"from box import SIZE, labels, gone, __file__":  "box gone ",
		"import plain\nimport box.parts.top":            "box.parts top ",
		"import box.gone\nfrom box.gone import a":       "box gone ",
		"import lazy.gone\nfrom lazy import other":      "lazy gone ",
		"try: import a\nexcept: exit(1)\nimport box.no": "box no ",

		"import box.fast, box.parts.lid, box.labels.x, box._version, box.built.a": "",
		"import namespace.two, importlib.util, yaml.loader, wide.more":            "",
		"import aliased.old":                                 "",
		"from box import *":                                  "",
		"from .box import gone":                              " from .box import gone ",
		"from .. import a\nfrom . import b":                  " from .. import a ",
		"from .setup_path import a":                          " from .setup_path import a ",
		"__package__ = 'box'\nfrom . import labels":          "",
		"import setup_path\nfrom . import a":                 "",
		"prepare()\nfrom . import a":                         "",
		"try: from . import a\nexcept ImportError: import a": "",
		"import setup_path\nimport box.gone":                 "",
		"import sys as s\ns.path = []\nimport box.gone":      "",
		"generate()\nimport box.gone":                        "",
		"try: import box.gone\nexcept ImportError: pass":     "",
		"if TYPE_CHECKING: import box.gone":                  "",
		"def later():\n    import box.gone":                  "",
	} {
		tree["a.py"] = files.NodeOf(src)
		view := files.NewView().Mount(dir, tree)
		path := filepath.Join(dir, "a.py")
		var got []string
		for _, m := range MissingImports(view, path, Module(view.Read(path))) {
			got = append(got, m.Package, m.Span.In(src), m.Nearest)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", src, got, want)
		}
	}
}
