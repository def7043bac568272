//go:build interop

package report_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// Keys, as WebDriver codes them.
const (
	keyEnd   = "\ue010"
	keyHome  = "\ue011"
	keyLeft  = "\ue012"
	keyRight = "\ue014"
)

// browser drives a headless Chromium through the WebDriver protocol.
type browser struct {
	*testing.T
	url string
}

func newBrowser(t *testing.T) *browser {
	driver := exec.Command("chromedriver", "--port=0")
	log, err := driver.StdoutPipe()
	check(t, err)
	if err := driver.Start(); err != nil {
		t.Fatalf("install Chromium and its driver, on Debian chromium-driver: %v", err)
	}
	t.Cleanup(func() { _, _ = driver.Process.Kill(), driver.Wait() })

	b, started := &browser{T: t}, regexp.MustCompile(`started successfully on port (\d+)`)
	for lines := bufio.NewScanner(log); b.url == "" && lines.Scan(); {
		if port := started.FindStringSubmatch(lines.Text()); port != nil {
			b.url = "http://127.0.0.1:" + port[1] + "/session"
		}
	}
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--window-size=1360,1000", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	var session struct{ SessionID string }
	b.call(http.MethodPost, "", object{"capabilities": object{"alwaysMatch": object{
		"goog:chromeOptions": object{"args": flags}, "goog:loggingPrefs": object{"browser": "WARNING"},
	}}}, &session)
	b.url += "/" + session.SessionID
	t.Cleanup(func() { b.call(http.MethodDelete, "", object{}, nil) })
	return b
}

type object = map[string]any

func (b *browser) call(method, path string, parameters object, value any) {
	b.Helper()
	body, err := json.Marshal(parameters)
	check(b.T, err)
	request, err := http.NewRequest(method, b.url+path, bytes.NewReader(body))
	check(b.T, err)
	response, err := http.DefaultClient.Do(request)
	check(b.T, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		b.Fatalf("%s: %v %.500s", path, err, answer)
	}
	check(b.T, json.Unmarshal(answer, &struct{ Value any }{value}))
}

func (b *browser) open(path string) {
	b.call(http.MethodPost, "/url", object{"url": "file://" + path}, nil)
}

// eval returns the value of a JavaScript expression, once any promise is kept.
func eval[T any](b *browser, expression string) (value T) {
	b.Helper()
	b.call(http.MethodPost, "/execute/sync", object{"script": "return " + expression, "args": []any{}}, &value)
	return value
}

// element returns the path of the element that an expression gives.
func (b *browser) element(expression string) string {
	b.Helper()
	return "/element/" + eval[map[string]string](b, expression)["element-6066-11e4-a52e-4f735466cecf"]
}

func (b *browser) press(element, keys string) {
	b.call(http.MethodPost, b.element(element)+"/value", object{"text": keys}, nil)
}

func (b *browser) click(element string) {
	b.call(http.MethodPost, b.element(element)+"/click", object{}, nil)
}

// complaints returns the console's warnings and errors, blocked requests among them.
func (b *browser) complaints() (entries []struct{ Message string }) {
	b.call(http.MethodPost, "/se/log", object{"type": "browser"}, &entries)
	return entries
}
