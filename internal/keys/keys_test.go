package keys_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"skillsp/internal/keys"
)

// The keys in these tests are made from a seed, so that no scanner finds one in the repository.
const (
	hex    = "0123456789abcdef"
	base62 = hex + "ghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func noise(r *rand.Rand, alphabet string, n int) string {
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(out)
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func TestNearlyEveryRandomKeyIsFound(t *testing.T) {
	const tries, maxMissed = 1000, 10
	for _, c := range []struct {
		before, alphabet string
		length           int
		after            string
	}{
		{"sk-ant-api03-", base62 + "-_", 95, ""},
		{"use ghp_", base62, 36, "."},
		{"mysql -pghp_", base62, 36, " db"},
		{`"a\nsk-`, hex, 32, `"`},
		{"?q=a%20hf_", base62, 34, "&b"},
		{"AKIA", "234567ABCDEFGHIJKLMNOPQRSTUVWXYZ", 16, ","},
		{"aws_secret_access_key = ", base62 + "+/", 40, ""},
		{`KEY="${MAP_KEY:-`, hex, 32, `}"`},
		{`os.getenv("API_TOKEN") or "`, base62, 32, `"`},
		{`{\"clientSecret\": \"`, base62, 40, `\"}`},
		{"| **API key** | `", hex, 32, "` |"},
		{"密钥：", hex, 32, "。"},
		{"https://api.telegram.org/bot81726354:AA", base62 + "-_", 33, "/getMe"},
	} {
		r, missed := seeded(), 0
		for range tries {
			if len(keys.InText("a.txt", c.before+noise(r, c.alphabet, c.length)+c.after)) != 1 {
				missed++
			}
		}
		if missed > maxMissed {
			t.Errorf("%d of %d keys after %q were missed", missed, tries, c.before)
		}
	}
}

func TestPlaceholdersAndPublicValuesAreNotKeys(t *testing.T) {
	r := seeded()
	encoded := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
	for _, line := range []string{
		"ghp_" + strings.Repeat("x", 35) + "1",
		"ghp_" + base62[10:46],
		"gho_" + noise(r, hex+"ABCDEF", 36),
		"sk-ant-api03-" + noise(r, base62, 12) + "...",
		"task-" + noise(r, hex, 32),
		"API_KEY=your_api_key_goes_here_2024",
		"API_KEY=${ANOTHER_VARIABLE_NUMBER_2}",
		"token = generateOAuth2AccessToken(user)",
		"secret: projects/mail-42/secrets/smtp/versions/3",
		"DB_PASSWORD=postgres",
		"DB_PASSWORD=",
		"max_tokens: 4096",
		"commit " + noise(r, hex, 40),
		"next_page_token: " + noise(r, base62, 40),
		"STRIPE_PUBLISHABLE_KEY=" + noise(r, base62, 40),
		"token: 0x" + noise(r, hex, 40),
		"a.png?alt=media&token=" + noise(r, hex, 32),
		"Authorization: Basic " + encoded("username:password"),
		"Bearer " + encoded(`{"alg":"HS256"}`) + "." + encoded(`{"name":"John Doe"}`) + "." + noise(r, base62, 43),
		"postgres://user:password@db.mail.test/app",
		armor("CERTIFICATE", noise(r, base62, 600)),
		armor("PUBLIC KEY", noise(r, base62, 300)),
		armor("PRIVATE KEY", "MII"+noise(r, base62, 61)+"\n..."),
		armor("PRIVATE KEY", "...") + noise(r, base62, 64),
	} {
		for _, name := range []string{"a.md", "prod.env"} {
			if found := keys.InText(name, line); len(found) > 0 {
				t.Errorf("%q in %s is taken for a %s", line, name, found[0].What)
			}
		}
	}
}

func armor(label, body string) string {
	return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n"
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAPrivateKeyIsFoundHoweverItIsWritten(t *testing.T) {
	r := seeded()
	key := must(ecdsa.ParseRawPrivateKey(elliptic.P256(), []byte(noise(r, base62, 32))))
	der := must(x509.MarshalPKCS8PrivateKey(key))
	plain := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	lines := noise(r, base62, 64) + "\n" + noise(r, base62, 64)
	for how, content := range map[string]string{
		"PEM":             plain,
		"PKCS #8":         string(der),
		"SEC 1":           string(must(x509.MarshalECPrivateKey(key))),
		"in YAML":         "key: |\n" + strings.ReplaceAll("\n"+plain, "\n", "\r\n        "),
		"in JSON":         `{"private_key": "` + strings.NewReplacer("\n", `\n`, "/", `\/`).Replace(plain) + `"}`,
		"in code":         `key = "` + strings.ReplaceAll(plain, "\n", "\\n\" +\n\t\"") + `"`,
		"in one line":     strings.ReplaceAll(plain, "\n", " "),
		"in a kubeconfig": "client-key-data: " + base64.StdEncoding.EncodeToString([]byte(plain)),
		"encrypted":       armor("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,"+noise(r, hex, 32)+"\n\n"+lines),
		"OpenPGP":         armor("PGP PRIVATE KEY BLOCK", "Version: 2\n\n"+lines),
		"PuTTY":           "Private-Lines: 1\n" + noise(r, base62, 48) + "\nPrivate-MAC: " + noise(r, hex, 64),
	} {
		found := keys.InText("a", content)
		if len(found) != 1 || found[0].What.String() != "private key" {
			t.Errorf("%s: found %v", how, found)
		}
	}
	if found := keys.InText("a", string(must(x509.MarshalPKIXPublicKey(key.Public())))); len(found) > 0 {
		t.Errorf("a public key is taken for a %s", found[0].What)
	}
}

func TestAKeyIsTheSameInEveryEncoding(t *testing.T) {
	r := seeded()
	for _, key := range []string{"ghp_" + noise(r, base62, 36), "sk-" + noise(r, hex, 32)} {
		content := "第一行\r\n第二行\r令牌瞭" + key + "\r\n" // in GBK, 瞭 ends in the letter t
		want := keys.InText("a.md", content)[0]
		for name, e := range map[string]encoding.Encoding{
			"GBK":                     simplifiedchinese.GBK,
			"UTF-16LE":                unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
			"UTF-16BE":                unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
			"UTF-16LE without a mark": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
			"UTF-16BE without a mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		} {
			found := keys.InText("a.md", must(e.NewEncoder().String(content)))
			if len(found) != 1 || found[0].Digest != want.Digest || found[0].Line != 3 {
				t.Errorf("%s in %s: found %v", want.What, name, found)
			}
		}
	}
}

func TestAKeyIsFoundAtTheChunkBoundariesOfALargeFile(t *testing.T) {
	key := "API_KEY=" + noise(seeded(), base62, 40)
	for _, boundary := range []int{1<<20 - 16<<10, 1 << 20} {
		for lines := boundary/2 - 30; lines < boundary/2+5; lines += 7 {
			found := must(keys.InStream("a", strings.NewReader(strings.Repeat("a\n", lines)+key+strings.Repeat("\nb", 20_000))))
			if len(found) != 1 || found[0].Line != lines+1 {
				t.Errorf("after %d lines: found %v", lines, found)
			}
		}
	}
}

func TestStoresAreKnownByName(t *testing.T) {
	for name, want := range map[string]bool{
		".ENV": true, "#.env#": true, ".env_old": true, ".env copy": true,
		"home/.aws/credentials.bak": true, "_netrc": true, "sign.P12": true,
		".env.example": false, ".envrc": false, "credentials.md": false, ".aws/config": false, "docs/credentials": false,
	} {
		if got := keys.IsStore(name); got != want {
			t.Errorf("IsStore(%q) = %v", name, got)
		}
	}
}
