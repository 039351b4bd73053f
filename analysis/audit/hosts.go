package audit

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
)

var (
	// The text before an @ is a user name, even if it looks like a host.
	afterScheme = memo.Regexp(`^(?:[^\s/@"'<>?#\\]*@)*(\[[0-9a-fA-F:.]+\]|[\pL\pN_.$%{}-]+)`)
	scheme      = memo.Regexp(`(?i)(?:https?|wss?|s?ftps?|ssh|git|tcp|udp|smtps?|postgres(?:ql)?|mysql|rediss?|mongodb(?:\+srv)?|amqps?)$`)
	bareHost    = memo.Regexp(`^(?:[^\s/@]+@)?((?:[\w-]+\.)+[A-Za-z]{2,}|\d+(?:\.\d+){3})(?:[:/]|$)`)
	address     = memo.Regexp(`^(?:(?i:host(?:name)?)["']?\s*[:=]\s*["']|` +
		`(?:[cC]onnect(?:ion)?|SMTP(?:_SSL)?|FTP)\(+\s*(?:\d+,\s*)?["']|/dev/(?:tcp|udp)/|git@)` +
		`((?:[\w-]+\.)+[A-Za-z]{2,}|\d+(?:\.\d+){3})["'/:]`)
	commentLine = memo.Regexp(`^\s*(?:#|//|\* |/\*[^*]*$)`)
	reserved    = memo.Regexp(`(?:^|\.)(?:example(?:\.(?:com|org|net))?|test|invalid|localhost)$|^(?:127\.0\.0\.1|0\.0\.0\.0)$`)
)

// namespaces name XML vocabularies and schemas, and are not fetched.
var namespaces = []string{"www.w3.org", "schemas.openxmlformats.org", "schemas.microsoft.com", "purl.org", "json-schema.org"}

func (s *source) host(group Group, offset int, host string) {
	host = strings.ToLower(strings.TrimRight(host, ".-_"))
	if at := strings.LastIndexAny(host, "${}%"); at >= 0 {
		// Of a name with a placeholder only the end is known.
		_, domain, _ := strings.Cut(host[at:], ".")
		host = "*." + domain
		if !strings.Contains(domain, ".") {
			return
		}
	}
	if host == "" || slices.Contains(namespaces, host) || group != CodeHost && (reserved().MatchString(host) || !strings.Contains(host, ".")) {
		return
	}
	s.addName(group, offset, host)
}

func (s *source) urls(src string, group Group, place placer) {
	for span, line := range text.Lines(src, text.Span{End: len(src)}) {
		if !strings.Contains(line, "://") || !s.searches(1) {
			continue
		}
		here := group
		if commentLine().MatchString(line) {
			here = TextHost
		}
		for before, rest, ok := strings.Cut(line, "://"); ok && s.searches(2); before, rest, ok = strings.Cut(rest, "://") {
			if m := afterScheme().FindStringSubmatch(rest); m != nil && scheme().MatchString(before[max(0, len(before)-12):]) {
				s.host(here, place(span.Start), beforeProse(m[1], group))
			}
		}
	}
}

// beforeProse drops the Chinese or Japanese that follows a host without a space.
func beforeProse(host string, group Group) string {
	if at := strings.IndexFunc(host, text.IsUnspaced); at > 0 && group == TextHost {
		return host[:at]
	}
	return host
}

// addresses finds the hosts that code gives to a socket, without a URL.
func (s *source) addresses(code string, place placer) {
	for at, part := range s.places(code, "host", "Host", "HOST", "connect", "Connect", "SMTP", "FTP", "/dev/", "git@") {
		if m := address().FindStringSubmatchIndex(part); m != nil && (part[0] != 'g' || !endsInWord(code[:at])) {
			s.host(CodeHost, place(at+m[2]), part[m[2]:m[3]])
		}
	}
}

var (
	wrappers = strings.Fields("sudo exec command env nohup time timeout xargs")
	fetchers = strings.Fields("curl wget nc ncat netcat telnet ssh sftp ftp ping dig nslookup")
	copiers  = strings.Fields("scp rsync git")
	// nonAddressFlag are the flags that are followed by a file name or data, and not by an address.
	nonAddressFlag = memo.Regexp(`^(?:-[a-zA-Z]*[odHFTuXAbc]|` +
		`--(?:output|data|header|form|upload|user|request|cookie|config|cert|cacert|key|json)[\w-]*)$`)
	takesValue = memo.Regexp(`^(?:-[a-zA-Z]*[mweK]|--(?:max|retry|connect|timeout|write)[\w-]*)$`)
)

// contacts adds the hosts in a call of a program that uses the network.
func (s *source) contacts(call shell.Call, group Group, place placer) {
	words := call.Words
	if slices.Contains(wrappers, words[0].Text) {
		words = words[max(0, slices.IndexFunc(words, func(w shell.Word) bool { return slices.Contains(fetchers, w.Text) })):]
	}
	program := path.Base(words[0].Text)
	if !slices.Contains(fetchers, program) && !slices.Contains(copiers, program) {
		return
	}
	for i, word := range words[1:] {
		at := place(word.Span.Start)
		flag := words[i].Text
		m := bareHost().FindStringSubmatch(word.Text)
		switch {
		case strings.Contains(word.Text, "://") && !nonAddressFlag().MatchString(flag):
			s.urls(word.Text, group, func(int) int { return at })
		case nonAddressFlag().MatchString(flag), program == "wget" && strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "O"),
			program == "ssh" && flag == "-i":
		case slices.Contains(copiers, program) && (m == nil || !strings.HasSuffix(m[0], ":")):
		case m != nil:
			s.host(group, at, m[1])
		case group == CodeHost && (program == "curl" || program == "wget") && strings.HasPrefix(word.Text, "$") && !takesValue().MatchString(flag):
			s.add(group, at, message.New("the address in %s", text.Excerpt(word.Text)))
		}
	}
}
