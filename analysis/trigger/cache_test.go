package trigger

import "testing"

// That cache may contain a provider's failure as the answer "no skill".
func TestTheCacheOfTheFirstVersionIsNotRead(t *testing.T) {
	q := question{prompt: &prompt{system: "listing"}, request: "tidy up"}
	first := hashOf(hashOf("http://localhost/v1", question{prompt: q.prompt}.body("m")), q.request, q.run) + ".json"
	c := &client{Options: Options{Endpoint: "http://localhost/v1", Model: "m"}}
	if c.cacheNames([]question{q})[0] == first {
		t.Error("the name of a cached answer is as it was")
	}
}
