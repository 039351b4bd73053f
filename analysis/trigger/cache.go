package trigger

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// cache is a folder with a file for each answer, named by a hash of what was asked. With "" nothing is kept.
type cache string

// cacheVersion rises whenever a reply that used to count as an answer no longer does, so that such replies are not reused.
const cacheVersion = 2

// cacheNames returns the file name of each question. It hashes a listing once, as that is by far the longest part.
func (c *client) cacheNames(questions []question) []string {
	names, shared := make([]string, len(questions)), map[*prompt]string{}
	for i, q := range questions {
		if shared[q.prompt] == "" {
			shared[q.prompt] = hashOf(cacheVersion, c.Endpoint, c.query.public, c.Body, question{prompt: q.prompt}.body(c.Model))
		}
		names[i] = hashOf(shared[q.prompt], q.request, q.run) + ".json"
	}
	return names
}

func hashOf(values ...any) string {
	data, _ := json.Marshal(values) // plain values cannot fail
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func (c cache) read(name string) (answer Answer, ok bool) {
	if c == "" {
		return nil, false
	}
	data, err := os.ReadFile(filepath.Join(string(c), name))
	if err != nil || json.Unmarshal(data, &answer) != nil {
		return nil, false
	}
	return answer, true
}

// write need not be atomic: half a file is not valid JSON, so its question is asked again.
func (c cache) write(name string, answer Answer) error {
	if c == "" {
		return nil
	}
	if err := os.MkdirAll(string(c), 0o700); err != nil {
		return err
	}
	data, _ := json.Marshal(answer) // strings cannot fail
	return os.WriteFile(filepath.Join(string(c), name), data, 0o600)
}
