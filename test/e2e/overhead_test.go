//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"
)

var laptopTime = flag.Duration("laptop-time", 2*time.Minute, "how long the benchmark's dataset should take with qdd run")

// BenchmarkClusterAgainstLaptop runs one dataset with the CLI and then on the
// cluster, with a default worker for each core. It means something only if the
// cluster's one node is this machine, and that is otherwise idle.
// The start-up is the time of a dataset with next to no work.
func BenchmarkClusterAgainstLaptop(b *testing.B) {
	s := newSite(b, "worker.cpu=900m")
	s.gate.url = os.Getenv("S3_ENDPOINT")
	s.setSecret(session, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	s.awaitLeader("")
	id := dataset("timed")
	ofSize := func(size float64) string {
		return manifest(id, fmt.Sprintf("hamiltonian: {tfim: {qubits: 8}}, size: %.0f, execution: {parallelism: %d}", size, runtime.NumCPU()))
	}
	onLaptop := func(size float64) float64 {
		start := time.Now()
		s.run(ofSize(size), qdd, "run", "-f", "-", "--store", b.TempDir())
		return time.Since(start).Seconds()
	}
	onCluster := func(size float64) float64 {
		start := time.Now()
		s.apply(ofSize(size))
		s.awaitReady(id)
		return time.Since(start).Seconds()
	}

	size := 1000.0
	for took := onLaptop(size); ; took = onLaptop(size) {
		if took > laptopTime.Seconds()/30 {
			size *= laptopTime.Seconds() / took
			break
		}
		size *= 3
	}
	laptop, startUp, total := onLaptop(size), onCluster(1), onCluster(size)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(size, "circuits")
	b.ReportMetric(laptop, "laptop-s")
	b.ReportMetric(total, "cluster-s")
	b.ReportMetric(startUp, "start-up-s")
	b.ReportMetric(100*((total-startUp)/laptop-1), "%-longer")
}
