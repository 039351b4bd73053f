package python

import (
	"strings"
	"testing"
)

func TestEncodingError(t *testing.T) {
	for written, want := range map[string]string{
		"\xff\xfea\x00\n\x00":               "UTF-16",
		"\x00a\x00\n":                       "UTF-16",
		"\xff\xfe\x00\x00a\x00\x00\x00":     "UTF-32",
		"a = 1 # §":                         "no line",
		"a = 1\n# coding: gbk\n# §\n":       "no line",
		"\r\n\r\n# coding: gbk\r\n# §":      "no line",
		"# -*- coding: UTF-8 -*-\na = '§'":  "another encoding",
		"\uFEFFa = f'§{b}'":                 "another encoding",
		"# coding: utf8\n# §\n":             "another encoding",
		"a = '中文'":                          "",
		"#!/bin/python\r# coding=gbk\r'§'":  "",
		"# §\n# coding: gbk\n":              "",
		"# coding: utf-8\n('a' # §\n'b')\n": "",
		"\uFEFFa = b'\\xff' # §":            "",
		"# \xc0\x80\n":                      "",
	} {
		got := ""
		if err := Parse(strings.ReplaceAll(written, "§", "\xd6\xd0\xce\xc4")).EncodingError(); err != nil {
			got = err.Cause.String()
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gives %q, want %q", written, got, want)
		}
	}
}
