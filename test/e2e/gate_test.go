//go:build e2e

package e2e

import (
	"cmp"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	// shardDelay is well within the time that a worker waits for the store.
	shardDelay = 3 * time.Second
	// slowShards is the most that a slow gate lets through, so that wideSpec cannot finish.
	slowShards = 20
)

// gate is a proxy before the S3 server. By slowing the writes of shards it keeps
// a small dataset running for as long as a test needs, at no cost in CPU.
type gate struct {
	url    string
	server *httptest.Server
	slow   atomic.Bool
	down   atomic.Bool
	// writing counts the shards being held back, and written those let through.
	writing, written atomic.Int32
	// offered holds the file name of each shard that a worker has tried to write.
	offered sync.Map
}

func newGate(t testing.TB) *gate {
	target, err := url.Parse(os.Getenv("S3_ENDPOINT"))
	if err != nil {
		t.Fatal(err)
	}
	route, err := net.Dial("tcp", net.JoinHostPort(target.Hostname(), cmp.Or(target.Port(), target.Scheme)))
	if err != nil {
		t.Fatal(err)
	}
	defer route.Close()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: route.LocalAddr().(*net.TCPAddr).IP})
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target) // It keeps the Host header, which is signed.
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	g := &gate{}
	g.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isShard := r.Method == http.MethodPut && strings.HasSuffix(r.URL.Path, ".parquet")
		if isShard {
			g.offered.Store(path.Base(r.URL.Path), true)
		}
		if isShard && g.slow.Load() {
			g.writing.Add(1)
			time.Sleep(shardDelay)
			for g.slow.Load() && g.written.Load() >= slowShards && t.Context().Err() == nil {
				time.Sleep(100 * time.Millisecond)
			}
			g.writing.Add(-1)
		}
		if g.down.Load() {
			panic(http.ErrAbortHandler) // The connection ends with no answer.
		}
		proxy.ServeHTTP(w, r)
		if isShard {
			g.written.Add(1)
		}
	})}}
	g.server.Start()
	t.Cleanup(g.server.Close)
	g.url = g.server.URL
	return g
}
