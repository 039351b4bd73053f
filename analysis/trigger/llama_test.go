package trigger_test

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"skillsp/analysis/trigger"
)

var gguf = flag.String("gguf", "", "a small ChatML model, with which to test against the llama-server on the PATH")

// startLlama returns the endpoint of a real server, once it has loaded the model.
func startLlama(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	_ = listener.Close()
	server := exec.CommandContext(t.Context(), "llama-server", "--model", *gguf, "--offline", "--no-webui",
		"--host", "127.0.0.1", "--port", fmt.Sprint(address.Port), "--api-key", key,
		"--chat-template-file", filepath.Join("testdata", "tools.jinja"),
		"--ctx-size", "1024", "--parallel", "1", "--threads", "1", "--temp", "0", "--predict", "64")
	server.Env = []string{"HOME=" + t.TempDir()}
	server.Stderr = t.Output()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = server.Wait(); close(ended) }()
	t.Cleanup(func() { <-ended })
	for {
		if response, err := http.Get("http://" + address.String() + "/health"); err == nil {
			_ = response.Body.Close()
			if response.StatusCode == http.StatusOK {
				return "http://" + address.String() + "/v1"
			}
		}
		select {
		case <-ended:
			t.Fatal("llama-server has ended")
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// It proves the protocol, and says nothing of how well a model chooses.
func TestLlamaServer(t *testing.T) {
	if *gguf == "" {
		t.Skip("needs -gguf")
	}
	options := trigger.Options{Endpoint: startLlama(t), Model: "small", Key: key, Jobs: 2}

	tests := find(t, "Sends mail.", "tidy my inbox", "send a mail to Cy")
	if _, err := trigger.Run(t.Context(), tests, options); err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		t.Logf("%s: %v", test.Request.Text, test.Answers)
		if len(test.Answers) != 1 || len(test.Answers[0]) == 0 {
			t.Errorf("no call was read; error %v", test.Err)
		}
	}

	if _, err := trigger.Run(t.Context(), findAmong(t, crowd(), "tidy my inbox"), options); !strings.Contains(fmt.Sprint(err), "is too long") {
		t.Errorf("a long listing: %v", err)
	} else {
		t.Log(err)
	}

	options.Key = "wrong"
	if _, err := trigger.Run(t.Context(), tests, options); !strings.Contains(fmt.Sprint(err), "refuses the key") {
		t.Errorf("a wrong key: %v", err)
	}
}
